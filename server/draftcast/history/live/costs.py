"""What reading X's API costs, to be said before any of it is spent."""

from draftcast.errors import InvalidInputError

X_REACH = 3200  # the latest posts; the API lists no more
# In dollars, as X listed them in August 2026. Its lower price for one's own posts needs a user's token, not an app's.
X_PRICE, X_PROFILE_PRICE = 0.005, 0.01

X_COST = (
    f"X charges the token's developer account ${X_PRICE} for each post read. Reading the latest {X_REACH:,} posts "
    f"costs at most ${X_REACH * X_PRICE:.2f}. Each sync also pays ${X_PROFILE_PRICE} for the profile, and a later one "
    "reads the last two days' posts again."
)


class CostError(InvalidInputError):
    code = "cost_not_accepted"

    def __init__(self) -> None:
        super().__init__(f"{X_COST} Accept the cost to go on.")
