from types import SimpleNamespace

import pytest
from tests.support.clients import client_for

from draftcast.services.application import Application
from draftcast.services.demo.account import create_demo
from draftcast.services.training import Training
from draftcast.settings import Settings


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """The trained demo account, whose planted effects the advice should find. Tests leave it as it is."""
    app = Application(Settings(home=tmp_path_factory.mktemp("demo")))
    author = create_demo(app, time_zone="Asia/Kolkata")
    Training(app).personal(author.id)
    client = client_for(app, admin=True)

    def ask(route, text, **details):
        answer = client.post(f"/api/v1/{route}", json={"text": text, "author": str(author)} | details)
        assert answer.status_code == 200, answer.text
        return answer.json

    yield SimpleNamespace(app=app, author=author, client=client, ask=ask)
    app.database.close()
