from datetime import timedelta

from tests.history.connected import Live
from tests.history.stand_ins import Bluesky

from draftcast.services.results.listing import list_results
from draftcast.services.writing.scoring import Scorers
from draftcast.store.database import now


def test_a_sync_forecasts_what_is_new_but_not_the_history_that_it_first_brings(serve, make_app):
    live = Live(serve(Bluesky()), make_app)
    live.fill(45)
    live.connect().sync()
    new = live.site.publish(now() - timedelta(minutes=1), "Peas are up", likes=900)
    live.sync()
    (result,) = list_results(Scorers(live.app), live.author).results
    assert (result.id, result.basis, result.actual) == (new, "pooled", None)
    assert result.forecast["likes"].high < 20
