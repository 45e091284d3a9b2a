"""A draft as a caller sends it."""

from draftcast.history.native import parse_draft
from draftcast.posts import Draft, check_draft
from draftcast.services.access import OWNER, Access
from draftcast.services.application import Application
from draftcast.services.authors import resolve_name


def read_draft(app: Application, record: object, access: Access = OWNER) -> Draft:
    draft = parse_draft(record, lambda name: resolve_name(app, name, access))
    check_draft(draft)
    return draft
