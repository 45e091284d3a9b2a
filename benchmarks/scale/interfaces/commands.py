"""Each command, as a whole process."""

import json
from collections.abc import Iterator

import click
from tests.support.timelines import write_jsonl

from benchmarks.scale.bench import AUTHOR
from benchmarks.scale.interfaces.visit import TEXT, Visit
from draftcast.cli import main
from draftcast.posts import Draft

# In an order that leaves the store much as it was. A word in capitals stands for an input.
COMMANDS = """
    import NEW_POSTS; export --author A; export; authors list; authors export A all.zip;
    score TEXT; score --author A TEXT; score --author A --batch DRAFTS; rewrite --author A TEXT CANDIDATES;
    rewrite --author A TEXT; authors set A --goal likes; authors leave-out A POST_ID; train A; models list A;
    models rollback A; models use 1; evaluate A; train --network;
    connect BLUESKY; connect MASTODON; connect X --yes; sync BLUESKY; sync --full --yes;
    disconnect X; authors delete X --yes; authors delete MASTODON --yes; authors delete BLUESKY --yes;
    authors delete x:newcomer --yes; trends import TRENDS; trends take; trends list;
    plugins list; plugins new fresh; plugins check surface;
    people invite Sam; people grant Sam A; people role Sam admin; people link Sam; people list; pair;
    token create --admin; token list; token revoke TOKEN; people invite Kim; people remove Kim;
    train A --queue; jobs cancel JOB; jobs retry JOB; jobs list; jobs status; schedule --off;
    logs; doctor; migrate; download; demo; backup all.backup; restore all.backup --yes
"""
WHILE_SERVING = "open --no-browser"
NOT_TIMED = {
    "serve": "runs until stopped; its routes and pages are timed",
    "worker": "runs until stopped; the part `workers` times it",
    "scheduler": "runs until stopped",
    "mcp": "runs until stopped; its start and its tools are timed",
    "reproduce": "is a long series of evaluations, and `evaluate` is timed",
    "plugins install": "is pip's work",
    "plugins uninstall": "is pip's work",
    **{f"autostart {name}": "concerns this computer's own Draftcast" for name in ("on", "off", "status", "run")},
}


def time_commands(visit: Visit) -> None:
    product, inputs = visit.product, _inputs(visit)
    lines = [" ".join(line.split()) for line in COMMANDS.split(";")]
    for line in lines:
        if listing := {"JOB": "jobs", "TOKEN": "token"}.get(line.split()[-1]):
            inputs[line.split()[-1]] = [max(each["id"] for each in json.loads(product.run(listing, "list", "--json")))]
        words = [part for word in line.split() for part in inputs.get(word, [word])]
        with visit.timing(f"draftcast {line}"):
            product.cost(*words, typed=visit.networks["x"].token)
    everything = list(_names(main, click.Context(main)))
    timed = (name for name in everything if any(f"{it} ".startswith(f"{name} ") for it in (*lines, WHILE_SERVING)))
    visit.expect(everything, [*timed, *NOT_TIMED])


def time_while_serving(visit: Visit) -> None:
    with visit.timing(f"draftcast {WHILE_SERVING}"):
        visit.product.cost(*WHILE_SERVING.split())


def _inputs(visit: Visit) -> dict[str, list[object]]:
    bench, product = visit.bench, visit.product
    trends = ({"taken_at": str(post.created_at), "terms": post.words} for post in bench.timeline(visit.size.fetched))
    return {
        "A": [AUTHOR],
        "TEXT": [TEXT],
        "POST_ID": [bench.timeline(1)[0].id],
        "NEW_POSTS": [visit.new_posts("newcomer")],
        "DRAFTS": [product.write("drafts.jsonl", map(Draft, bench.drafts(visit.size.plan_rows)))],
        "CANDIDATES": [f"--candidate={text}" for text in visit.candidates],
        "TRENDS": [write_jsonl(product.folder / "trends.jsonl", trends)],
        **{name.upper(): [network.name] for name, network in visit.networks.items()},
    }


def _names(group: click.Group, context: click.Context) -> Iterator[str]:
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        yield from (f"{name} {it}" for it in _names(command, context)) if isinstance(command, click.Group) else [name]
