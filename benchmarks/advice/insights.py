"""How often "what works for me" raises a false alarm, and whether its findings hold later.

False alarms: each author's counts are moved to other posts, half the history away, so that nothing can be true.
Replication: what is found in the earlier half of a history is measured again in the later half.
"""

import numpy as np

from benchmarks.support.running import new_parser, run
from benchmarks.support.timelines import add_timelines, given_timelines
from draftcast.modelling.insights.effects import Effect, Results, find_effects, listed
from draftcast.modelling.insights.findings import FALSE_DISCOVERY_RATE, LATEST_POSTS, TOPICS_RATE, posts_to_study
from draftcast.modelling.insights.formats import Formats
from draftcast.modelling.insights.traits import Trait, topics_of, traits_of
from draftcast.modelling.training.selection import default_goal, usable_posts, with_count
from draftcast.normalising import as_typed

FEWEST_POSTS = 100


def findings(traits: list[Trait], results: Results) -> dict[tuple[str, str], Effect]:
    found = find_effects([it for it in traits if it.group != "topics"], results, FALSE_DISCOVERY_RATE)
    found += find_effects([it for it in traits if it.group == "topics"], results, TOPICS_RATE)
    effects = ((group, effect) for group, each in listed(found).items() for effect in each.effects)
    return {(group, effect.name): effect for group, effect in effects if effect.verdict != "unclear"}


def main() -> None:
    parser = new_parser(__doc__)
    add_timelines(parser)
    shown, alarms, repeated = [], [], []
    for timeline in given_timelines(parser.parse_args(), FEWEST_POSTS):
        history = usable_posts(timeline.posts)
        goal = default_goal(history)
        originals = [post for post in with_count(history, goal) if post.kind == "original"]
        posts = posts_to_study([as_typed(post) for post in originals[-LATEST_POSTS:]])
        traits, (lifts, days), half = traits_of(posts, Formats(posts)), Results.of(posts, goal), len(posts) // 2
        traits += topics_of(traits)
        shown.append(len(findings(traits, Results(lifts, days))))
        alarms.append(len(findings(traits, Results(np.roll(lifts, half), days))))
        earlier = [Trait(t.group, t.name, t.has[:half], None if t.known is None else t.known[:half]) for t in traits]
        later = {(trait.group, trait.name): trait.has[half:] for trait in traits}
        for key, effect in findings(earlier, Results.of(posts[:half], goal)).items():
            if 8 <= later[key].sum() <= len(later[key]) - 8:
                difference = lifts[half:][later[key]].mean() - lifts[half:][~later[key]].mean()
                repeated.append((difference > 0) == (effect.ratio > 1))
    print(f"Authors: {len(shown)}. Findings shown: median {np.median(shown):.0f}; none for {shown.count(0)} authors.")
    print(f"With counts moved: {np.count_nonzero(alarms)} authors get any finding, {sum(alarms)} findings in all.")
    print(f"Findings of the earlier half with the same sign in the later: {sum(repeated)} of {len(repeated)}.")


if __name__ == "__main__":
    run(main)
