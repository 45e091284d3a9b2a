"""Shares the tests among xdist's workers so that they finish together, and start few servers."""

from xdist.scheduler import LoadFileScheduling

WITH_THE_EXTENSION = "tests/browser/test_"
LONGEST_FIRST = (
    WITH_THE_EXTENSION,
    *(f"tests/{folder}/" for folder in "deployment docs cli browser web testing jobs services history".split()),
    "",
)


class ByFile(LoadFileScheduling):
    """The extension's tests go to one worker, since each worker would start and train a server of its own."""

    def _split_scope(self, nodeid):
        return WITH_THE_EXTENSION if nodeid.startswith(WITH_THE_EXTENSION) else super()._split_scope(nodeid)


def turn_of(test):
    return next(turn for turn, start in enumerate(LONGEST_FIRST) if test.nodeid.startswith(start))
