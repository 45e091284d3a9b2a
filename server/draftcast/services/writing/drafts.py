"""A draft as a caller sends it."""

from draftcast.history.native import parse_draft
from draftcast.posts import Draft, check_draft
from draftcast.services.accounts.naming import resolve_name
from draftcast.services.application import Application
from draftcast.services.people.access import OWNER, Access


def read_draft(app: Application, record: object, access: Access = OWNER) -> Draft:
    draft = parse_draft(record, lambda name: resolve_name(app, name, access))
    check_draft(draft)
    return draft
