import mimetypes

import pytest
from tests.support.clients import client_for


@pytest.mark.parametrize(("name", "kind"), [("api.js", "text/javascript"), ("styles/base.css", "text/css")])
def test_a_file_s_type_does_not_come_from_the_system_s_table(app, monkeypatch, name, kind):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, name[name.index(".") :], "text/plain")
    assert mimetypes.guess_type(name)[0] == "text/plain"
    client = client_for(app, admin=True)
    with client.get(f"/static/{name}") as answer:
        assert (answer.status_code, answer.mimetype) == (200, kind)
