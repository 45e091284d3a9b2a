"""Failures that a user can act on. Each message names the cause and the way out."""


class DraftcastError(Exception):
    """Commands print the message and exit non-zero; the API answers with it and `code`."""

    code = "error"
    question: dict[str, list[str]] | None = None  # the choices for an answer that would lift it

    def __init__(self, *args: object, command_line: str = "") -> None:
        """The message may be read in a browser, so it names no command. A terminal adds `command_line` to it."""
        super().__init__(*args)
        self.command_line = command_line


class InvalidInputError(DraftcastError):
    code = "invalid_input"


class TooLargeError(DraftcastError):
    code = "too_large"


class NotFoundError(DraftcastError):
    code = "not_found"


class ForbiddenError(DraftcastError):
    code = "forbidden"


class TooFewPostsError(DraftcastError):
    code = "too_few_posts"


class UnavailableError(DraftcastError):
    """Something that the work needs is absent just now: a download, a server, a disk."""

    code = "unavailable"


class NotSetUpError(UnavailableError):
    """A feature that the admin has not turned on. Nothing has failed, and trying again will not help."""

    code = "not_set_up"


class UnusableModelError(DraftcastError):
    """A saved model is damaged, or what made it has since changed."""

    code = "unusable_model"


class PluginError(DraftcastError):
    """A plugin is missing, raised, or returned something that it must not."""

    code = "plugin_failed"

    def __init__(self, plugin: str, problem: str, *, command_line: str = "") -> None:
        super().__init__(plugin, problem, command_line=command_line)
        self.plugin, self.problem = plugin, problem

    def __str__(self) -> str:
        return f"Plugin '{self.plugin}' {self.problem}"


class TurnedOffError(PluginError):
    WHY = "turned off by DRAFTCAST_DISABLED_PLUGINS"

    def __init__(self, plugin: str, problem: str = f"is {WHY}.") -> None:
        super().__init__(plugin, problem)


class OtherFileError(PluginError):
    """A family's outside file is not the one that a model was trained with."""


def for_a_terminal(error: BaseException) -> str:
    """The message, then what to type for it or for the failure that it retells."""
    cause: BaseException | None = error
    while cause and not getattr(cause, "command_line", ""):
        cause = cause.__cause__
    return f"{error} {getattr(cause, 'command_line', '')}".rstrip()
