"""Puts a plugin's name, and the place in its code, on whatever it raises."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from draftcast.errors import DraftcastError, PluginError


@contextmanager
def blaming(plugin: str) -> Iterator[None]:
    """Put a plugin's name on whatever its code raises, but for a refusal in Draftcast's own terms."""
    try:
        yield
    except DraftcastError:
        raise
    except (Exception, SystemExit) as error:
        raise _blamed(plugin, error) from error


@contextmanager
def guarding(plugin: str) -> Iterator[None]:
    """For the steps of scoring, which a plugin may not refuse. Only what the host raises beneath it passes."""
    try:
        with blaming(plugin):
            yield
    except DraftcastError as error:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").startswith("draftcast."):
            raise
        raise _blamed(plugin, error) from error


def _blamed(plugin: str, error: BaseException) -> PluginError:
    return PluginError(plugin, f"raised {type(error).__name__}: {error} ({place_in_plugin(error)})")


def place_in_plugin(error: BaseException) -> str:
    """The deepest line of the package that the host called, rather than of a library beneath it."""
    frames = [
        (frame.f_globals.get("__name__", ""), frame, line) for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    packages = [module.partition(".")[0] for module, _, _ in frames]
    called = next((each for each in packages if each not in ("draftcast", "contextlib")), packages[-1])
    *_, (_, frame, line) = (each for each, package in zip(frames, packages, strict=True) if package == called)
    return f"{Path(frame.f_code.co_filename).name}, line {line}"


def without_draft(error: PluginError) -> PluginError:
    """What a plugin raises may quote the draft, so only its type and place are kept."""
    cause = error.__cause__
    if cause is None:
        return error
    return PluginError(error.plugin, f"raised {type(cause).__name__} on a draft, in {place_in_plugin(cause)}")
