"""Which of an image's earlier boxes a sentence's objects may be about."""

from collections.abc import Sequence

from parsing.lexicon import COLOURS
from scenegraph.graph import SceneObject
from scenegraph.labels import canonical_attributes, canonical_name
from scenegraph.thesaurus import stand_ins

_SHARED_ATTRIBUTE = 0.2


def likeness(mention: SceneObject, boxed: SceneObject) -> float:
    """Above 0 if the mention may be of the boxed object, whose labels are canonical."""
    fit = stand_ins(canonical_name(mention.name)).get(boxed.name, 0.0)
    if not fit or (mention.count == 1) != (boxed.count == 1):
        return 0.0
    ours = {part for label in mention.attributes for part in canonical_attributes(label)}
    shared = ours.intersection(boxed.attributes)
    # "A blue car" is not the red one.
    if ours & COLOURS and COLOURS.intersection(boxed.attributes) and not shared & COLOURS:
        return 0.0
    return fit + _SHARED_ATTRIBUTE * len(shared)


def best_reuses(mentions: Sequence[SceneObject], earlier: Sequence[SceneObject]) -> dict[int, SceneObject]:
    """For the index of each mention that has one, its likeliest earlier box. No box goes to two."""
    pairs = [
        (-score, ours, theirs)
        for ours, mention in enumerate(mentions)
        for theirs, boxed in enumerate(earlier)
        if (score := likeness(mention, boxed))
    ]
    chosen: dict[int, int] = {}
    for _, ours, theirs in sorted(pairs):
        if ours not in chosen and theirs not in chosen.values():
            chosen[ours] = theirs
    return {ours: earlier[theirs] for ours, theirs in chosen.items()}
