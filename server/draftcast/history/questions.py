"""Refusals that one more answer from the person would lift. A page tells them apart by `code`."""

from draftcast.errors import InvalidInputError


class AuthorNeededError(InvalidInputError):
    code = "author_needed"

    def __init__(self, problem: str) -> None:
        super().__init__(problem, command_line="Add --author NAME, such as --author x:nasa.")


class ColumnsError(InvalidInputError):
    code = "columns_needed"


class AmbiguousDatesError(InvalidInputError):
    code = "date_order_needed"

    def __init__(self, problem: str) -> None:
        super().__init__(f"{problem}. Say which.", command_line="Add --date-order day-first or month-first.")
