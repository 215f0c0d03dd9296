"""Whether a region has an object's attributes.

"Red shirt" fits many a blue shirt better than "shirt" does. So a colour is judged against the other
colours, and a material against the other materials. Only the rest are judged against the bare name.
"""

from collections.abc import Callable, Sequence

import numpy as np

from scenegraph.graph import SceneObject
from scenegraph.thesaurus import attribute_synonyms
from vision import texts
from vision.crf import Floats

# Words that exclude each other, and things that they are said of.
_RIVALS = {
    "red orange yellow green blue purple pink brown black white gray": "shirt car chair",
    "wood metal plastic glass stone brick concrete leather paper cloth": "table wall bag",
}
_SHARPNESS = 2  # Attributes move the networks' scores less than names do.


def attribute_odds(
    things: Sequence[SceneObject], kind: Floats, fits: Callable[[texts.Phrases], Floats]
) -> Floats:
    """The log odds of each object's least likely attribute, as [object, photo, region].

    `fits` scores phrases against the regions, and `kind` is what it gives for the objects' names.
    """
    odds = np.full(kind.shape, np.inf, np.float32)
    senses = [{attribute_synonyms(word)[0]: word for word in thing.attributes} for thing in things]
    for group, carriers in _RIVALS.items():
        words = group.split()
        if not any(word in said for said in senses for word in words):
            continue
        scores = _SHARPNESS * fits(_vectors(words, carriers.split()))
        for number, said in enumerate(senses):
            own = np.array([said.pop(word, None) is not None for word in words])
            if own.any() and not own.all():
                best_other = scores[~own].max(axis=0)
                odds[number] = np.minimum(odds[number], scores[own].min(axis=0) - best_other)
    others = {n: " ".join([*said.values(), things[n].name]) for n, said in enumerate(senses) if said}
    if wordings := sorted(set(others.values())):
        scores = fits(texts.phrases(wordings))
        for number, wording in others.items():
            odds[number] = np.minimum(
                odds[number], _SHARPNESS * (scores[wordings.index(wording)] - kind[number])
            )
    return odds


def _vectors(words: Sequence[str], carriers: Sequence[str]) -> texts.Phrases:
    spaces = texts.stock(tuple(f"{word} {carrier}" for word in words for carrier in carriers))
    return texts.Phrases(*(space.reshape(len(words), len(carriers), -1).mean(axis=1) for space in spaces))
