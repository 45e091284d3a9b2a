"""The dashboard. Each page is a template, and a script in web/static that fills it from the JSON API."""

from draftcast.web.pages.views import blueprint

__all__ = ["blueprint"]
