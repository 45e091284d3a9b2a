"""What reading X's API costs, to be said before any of it is spent."""

from draftcast.errors import InvalidInputError

X_REACH = 3200  # the latest posts; the API lists no more
X_PRICE, X_OWN_APP_PRICE = 0.005, 0.001  # dollars a post, as X listed them in August 2026

X_COST = (
    f"X charges the token's developer account for each post read: ${X_PRICE}, or ${X_OWN_APP_PRICE} if the author owns "
    f"the app. Reading the latest {X_REACH:,} posts costs at most ${X_REACH * X_PRICE:.2f} "
    f"(${X_REACH * X_OWN_APP_PRICE:.2f}). Each later sync pays for the profile and the last two days' posts again."
)


class CostError(InvalidInputError):
    code = "cost_not_accepted"

    def __init__(self) -> None:
        super().__init__(f"{X_COST} Accept the cost to go on.")
