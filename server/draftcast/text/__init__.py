"""The one tokeniser and link normaliser, and each network's length rule."""

from draftcast.text.links import link_domain
from draftcast.text.tokens import Token, tokenise

__all__ = ["Token", "link_domain", "tokenise"]
