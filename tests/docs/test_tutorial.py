"""Follows the plugin tutorial to the letter, in a scratch environment and against stand-ins for the networks."""

import json
import re
import shutil
from datetime import datetime

import pytest
from tests.history import exports
from tests.history.stand_ins import Answer, Bluesky, Mastodon, StandIn
from tests.support.environments import ROOT, Environment
from tests.support.manual import code_blocks, page
from tests.support.timelines import made_up_timeline

from draftcast.modelling.hosting.registry import Plugins
from draftcast.modelling.training.predictor import RecipeFitter
from draftcast.modelling.training.recipes import parse_recipe
from draftcast.plugin import OfflineContext
from draftcast.testing import conformance_checks

ACCOUNTS = re.search("for account in (.*); do", page("plugin-tutorial"))[1].lower().split()


class Panel(StandIn):
    """Every account that the tutorial names, each with made-up posts."""

    def __init__(self):
        super().__init__()
        self.sites, self.servers = [], []
        for seed, account in enumerate(ACCOUNTS):
            user, _, host = account.partition("@")
            site = Mastodon() if host else Bluesky()
            site.page_size = 100
            for record in made_up_timeline(count=90, seed=seed):
                site.publish(datetime.fromisoformat(record["created_at"]), record["text"], record["likes"])
            if host:
                names = {"social.example": host, '"ada"': f'"{user}"', '/@ada"': f'/@{user}"'}
                self.servers.append(host)
            else:
                names = {"ada.bsky.social": account, exports.DID: f"{exports.DID[:-1]}{'abcdefghij'[seed]}"}
            self.sites.append((site, names))

    def answer(self, request):
        for site, names in self.sites:
            if isinstance(site, Bluesky) == request.path.startswith("/xrpc"):
                asked = renamed(request.query, {new: old for old, new in names.items()})
                if (answer := site.answer(request._replace(query=asked))).status == 200:
                    return answer._replace(body=renamed(answer.body, names))
        return Answer(404)


def renamed(value, names):
    text = json.dumps(value)
    for old, new in names.items():
        text = text.replace(old, new)
    return json.loads(text)


@pytest.fixture
def reader(tmp_path):
    panel, environment = Panel().start(), Environment(tmp_path)
    environment.variables |= {
        "DRAFTCAST_BLUESKY_API": panel.url,
        "DRAFTCAST_MASTODON_SERVERS": ",".join(f"{host}={panel.url}" for host in panel.servers),
    }
    yield environment
    panel.stop()


def test_the_tutorial_leads_from_an_idea_to_a_verdict(reader):
    shutil.copytree(ROOT / "plugins" / "example", reader.work / "plugins" / "example")
    printed, just_generated = "", False
    for language, text in code_blocks("plugin-tutorial"):
        if language == "sh":
            printed += reader.run(text)
            just_generated = "plugins new" in text
        elif language != "text":
            heading, _, content = text.partition("\n")
            path = reader.work / heading.removeprefix("# ")
            assert not just_generated or path.read_text() == content
            path.write_text(content)
            just_generated = False
    assert printed.count("Every check passed.") == 4
    assert re.search(r"opens_with_number +0 of 450 posts +it never fired", printed)
    assert "restart the web, worker and scheduler" in printed
    assert "over 5 authors" in printed
    for variant in ("with opens-with-number", "with forest", "mine"):
        assert re.search(rf"^{variant} .* (better|worse|no clear difference) .* [+-]\d+\.\d+$", printed, re.M), printed
    assert re.findall(r"Trained bluesky:npr\.org.* with the recipe ([\w-]+)", printed) == [
        "default",
        "mine",
        "plain-words",
    ]
    assert "Likely to beat" in printed
    assert "1 passed" in reader.run("cd forest && python -m pytest -q -k interface")


def test_the_references_examples_run():
    names = {"__name__": __name__}
    for language, text in code_blocks("plugin-api"):
        if language == "python":
            exec(text, names)
    for check in conformance_checks(names["Nearest"]):
        if check.name != "another-process":  # none can import a class from a page
            names["test_conformance"](check)


def test_the_example_recipe_is_valid():
    (text,) = (text for language, text in code_blocks("recipes") if language == "toml")
    fitter = RecipeFitter(parse_recipe(text.encode(), "mine"), Plugins.discover(), OfflineContext())
    assert (fitter.families()[1].min_posts, fitter.learner().penalty) == (3, 10)
