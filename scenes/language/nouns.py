"""Which objects a noun can mean: their own names, and what mutual information adds (section 5)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from math import log
from typing import NamedTuple

from parsing.lexicon import FEMALE, MALE
from parsing.neural.names import FEMALE_NAMES, MALE_NAMES
from scenegraph import thesaurus
from scenegraph.lemmas import lemma
from scenes.clipart.catalogue import BY_LABEL, CATALOGUE, JENNY, MIKE

Objects = tuple[int, ...]
CHILDREN = (MIKE, JENNY)
LONGEST_NAME = 4  # Words.

# Mutual information gives a noun one object, and misses those that stories seldom use.
_DECLARED = {
    "bottle": ["ketchup", "mustard"],
    "bird": ["duck", "owl"],
    "pet": ["cat", "dog"],
    "bumblebee": ["bee ride"],
    "bbq": ["grill"],
    "sunshine": ["sun"],
    "thunder": ["lightning"],
    "rainstorm": ["rain"],
    "wizard hat": ["witch hat"],
}

_MIN_USES = 4
# A noun means an object if the object is there about as often as when its own name is used.
_MIN_PRESENCE = 0.6
_MIN_LIFT = 2.5
# Mutual information times the number of descriptions: enough alone, and enough when word vectors agree.
_CONVINCING, _SUGGESTIVE = 32, 7
_MIN_SIMILARITY = 0.315


def _spelling(words: Iterable[str]) -> str:
    """ "Hot dog", "hot-dog" and "hotdog" are one noun."""
    return "".join(words).replace("-", "")


class Nouns:
    def __init__(self, meanings: Mapping[str, Objects]) -> None:
        self.meanings = dict(meanings)
        self._spelt = {_spelling(noun.split()): noun for noun in reversed(self.meanings)}

    def find(self, words: Sequence[str]) -> str | None:
        """The known noun that these words spell, in the singular or the plural."""
        return self._spelt.get(_spelling(words)) or self._spelt.get(
            _spelling(lemma(w, "noun") for w in words)
        )

    def extended(self, meanings: Mapping[str, Objects]) -> Nouns:
        return Nouns(
            self.meanings | {noun: found for noun, found in meanings.items() if not self.find(noun.split())}
        )


def catalogue_nouns() -> Nouns:
    """What the clip art is called, with the thesaurus's synonyms. "Ball" and "hat" can mean several objects."""
    meanings: dict[str, Objects] = {clip.label: (clip.object,) for clip in CATALOGUE}
    for kind in ("ball", "tree", "balloon"):
        meanings[kind] = tuple(clip.object for clip in CATALOGUE if clip.label.rstrip("s").endswith(kind))
    for kind in ("hat", "food", "toy", "animal"):
        meanings[kind] = tuple(clip.object for clip in CATALOGUE if clip.category == kind)
    meanings |= {noun: tuple(BY_LABEL[name].object for name in names) for noun, names in _DECLARED.items()}
    for clip in CATALOGUE:
        first, head = clip.label.split()[0], clip.label.split()[-1]
        # A swing set is "the swing" and a pine tree "the pine", but a baseball bat is "the bat".
        for name in (clip.name.partition(" (")[0], first if head in ("set", "ride", "tree") else head):
            meanings.setdefault(name, (clip.object,))
    meanings |= dict.fromkeys(["mike", *sorted(MALE | MALE_NAMES)], (MIKE,))
    meanings |= dict.fromkeys(["jenny", *sorted(FEMALE | FEMALE_NAMES)], (JENNY,))
    meanings |= dict.fromkeys(["child", "kid", "person"], CHILDREN)
    for noun, objects in list(meanings.items()):
        if len(objects) == 1 and noun != "table":  # A desk is a table, but not a picnic table.
            fits = thesaurus.stand_ins(noun)
            meanings = {
                other: objects for other in sorted(fits) if fits[other] >= thesaurus.NARROWER
            } | meanings
    return Nouns(meanings)


class Use(NamedTuple):
    """The nouns of one description, and the objects that something other than it shows to be in its scene."""

    nouns: Set[str]
    present: Set[int]


def mutual_information(both: int, noun: int, thing: int, total: int) -> float:
    cells = (
        (both, noun, thing),
        (noun - both, noun, total - thing),
        (thing - both, total - noun, thing),
        (total - noun - thing + both, total - noun, total - thing),
    )
    return sum(count / total * log(count * total / (row * column)) for count, row, column in cells if count)


def learn_nouns(uses: Sequence[Use], known: Nouns) -> dict[str, Objects]:
    """Give each new noun the object with which it has most mutual information, if that is reliably there.

    The paper maps every noun, and reports that "ground" and "hand" then go wrong.
    """
    from scenes.language.vectors import word_vectors

    seen = Counter(number for use in uses for number in use.present)
    used = Counter(noun for use in uses for noun in use.nouns)
    together: dict[str, Counter[int]] = defaultdict(Counter)
    for use in uses:
        for noun in use.nouns:
            together[noun].update(use.present)
    # Without a layout, an object shows only when another writer names it, which not all of them do.
    shown, named = Counter[int](), Counter[int]()
    for noun, count in used.items():
        if len(objects := known.meanings.get(noun, ())) == 1:
            named[objects[0]] += count
            shown[objects[0]] += together[noun][objects[0]]

    learned: dict[str, tuple[int, ...]] = {}
    for noun, count in sorted(used.items()):
        if count < _MIN_USES or known.find(noun.split()):
            continue
        *modifiers, head = noun.split()
        # "Wizard hat" can only narrow "hat".
        choices = known.meanings.get(known.find([head]) or "", ()) if modifiers else range(len(CATALOGUE))
        company = together[noun]
        likely = [
            number
            for number in choices
            if company[number] >= _MIN_USES - 1
            and company[number] / count >= _MIN_LIFT * seen[number] / len(uses)
            and company[number] / (count + 1) >= _MIN_PRESENCE * (shown[number] + 1) / (named[number] + 1)
        ]
        if likely and len(choices) > 1:
            information, best = max(
                (mutual_information(company[n], count, seen[n], len(uses)), n) for n in likely
            )
            is_alike = word_vectors().similarities([noun], [CATALOGUE[best].label]).item() >= _MIN_SIMILARITY
            if information * len(uses) >= (_SUGGESTIVE if is_alike else _CONVINCING):
                learned[noun] = (best,)
    return learned
