import pytest
from tests.browser.dashboard.site import Visitors, served


@pytest.fixture
def visitors(chromium):
    """No page of theirs may throw, break the content security policy, or load anything from another host."""
    visitors = Visitors(chromium)
    yield visitors
    visitors.leave()
    assert visitors.faults == []


@pytest.fixture
def site(app, visitors):
    with served(app, visitors) as site:
        yield site
