"""Find the words behind each label of a graph, since neither FACTUAL nor a project records them."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from parsing.lexicon import NUMBERS, PREPOSITIONS
from parsing.neural.analysis import ATTRIBUTE, DESCRIBED_AS, INSIDE, OBJECT, OTHER, VERB, Analysis, Link
from parsing.neural.words import words_of
from scenegraph.graph import SceneGraph
from scenegraph.labels import ARTICLES, COPULAS
from scenegraph.lemmas import lemma

# Words that FACTUAL's annotators replace with a label that looks nothing like them.
_STANDS_FOR = {
    "person": {"guy", "someone", "somebody"},
    "people": {"guys", "they", "them"},
    "man": {"he", "him"},
    "woman": {"she", "her"},
    "it": {"its"},
    "lay": {"lying", "lies", "lie"},
}
# These are so often implied ("the man's hat", "a man in a hat") that they never point at a word.
_IMPLIED_VERBS = frozenset({"have", "wear"})
_NOT_VERBS = PREPOSITIONS | {"next", "close", "side", "out", "away", "part", "opposite", "parallel"}
_NEVER_LABELS = ARTICLES | COPULAS | PREPOSITIONS | {"and", "that", "there", "their", "has", "'s"}
_MAX_ASSIGNMENTS = 300
_CLASH = 50  # What it costs, in words of distance, to give two labels the same word.


class Place(NamedTuple):
    start: int
    head: int


class Alignment(NamedTuple):
    analysis: Analysis
    missing_objects: int
    # (tag or OTHER for a verb, the sentence's words, the graph's label) for each label that was found.
    spellings: list[tuple[int, str, str]]


def align(words: tuple[str, ...], graph: SceneGraph) -> Alignment:
    """Facts whose labels are not in the sentence are left out."""
    objects, attributes = _closest_places(words, graph)
    tags = [OTHER] * len(words)
    spellings = []

    def mark(place: Place, tag: int, label: str) -> bool:
        wanted = [INSIDE[tag]] * (place.head - place.start) + [tag]
        covered = slice(place.start, place.head + 1)
        if tags[covered] != wanted and any(tags[covered]):
            return False
        tags[covered] = wanted
        spellings.append((tag, " ".join(words[covered]), label))
        return True

    heads = {i: place.head for i, place in objects.items() if mark(place, OBJECT, graph.objects[i].name)}
    links = {
        (heads[owner], place.head): Link(heads[owner], place.head, DESCRIBED_AS)
        for (owner, label), place in attributes.items()
        if owner in heads and mark(place, ATTRIBUTE, label)
    }
    for relation in graph.relations:
        if relation.subject in heads and relation.object in heads:
            ends = heads[relation.subject], heads[relation.object]
            link = _link(words, tags, *ends, relation.predicate)
            if link.verb >= 0:
                spellings.append((OTHER, words[link.verb], relation.predicate.split()[0]))
            if ends not in links or link.verb > links[ends].verb:
                links[ends] = link
    analysis = Analysis(words, tuple(tags), tuple(links.values()))
    return Alignment(analysis, len(graph.objects) - len(heads), spellings)


def _closest_places(
    words: tuple[str, ...], graph: SceneGraph
) -> tuple[dict[int, Place], dict[tuple[int, str], Place]]:
    """When a label occurs twice, choose the places that keep related labels closest together."""
    choices = {i: places for i, thing in enumerate(graph.objects) if (places := _places(words, thing.name))}
    described = {
        (i, label): places
        for i, thing in enumerate(graph.objects)
        for label in (*thing.attributes, *([str(thing.count)] if (thing.count or 1) > 1 else []))
        if i in choices and (places := _places(words, label))
    }

    def cost_of(place: Place, owner: int, objects: dict[int, Place]) -> float:
        gap = objects[owner].head - place.head
        return (gap if gap > 0 else 2 - 1.5 * gap) + _CLASH * sum(
            _overlap(place, o) for o in objects.values()
        )

    def cost(objects: dict[int, Place]) -> float:
        places = list(objects.values())
        total = _CLASH * sum(_overlap(a, b) for i, a in enumerate(places) for b in places[:i])
        for relation in graph.relations:
            if relation.subject in objects and relation.object in objects:
                gap = objects[relation.object].head - objects[relation.subject].head
                total += abs(gap) + (gap < 0)
        return total + sum(
            min(cost_of(place, owner, objects) for place in options)
            for (owner, _), options in described.items()
        )

    assignments = islice(product(*choices.values()), _MAX_ASSIGNMENTS)
    objects = min((dict(zip(choices, places, strict=True)) for places in assignments), key=cost)
    attributes = {
        key: min(options, key=lambda place: cost_of(place, key[0], objects))
        for key, options in described.items()
    }
    return objects, attributes


def _overlap(first: Place, second: Place) -> bool:
    return first.start <= second.head and second.start <= first.head


def _runs(words: Sequence[str], longest: int) -> Iterator[tuple[Place, str]]:
    for head in range(len(words)):
        for start in range(max(head - longest + 1, 0), head + 1):
            yield Place(start, head), "".join(words[start : head + 1])


def _places(words: tuple[str, ...], label: str) -> list[Place]:
    """Where the label stands: as it is or inflected, or failing that reworded or misspelt."""
    parts = words_of(label)
    if not parts:
        return []
    joined = "".join(parts)
    singular = "".join(parts[:-1]) + lemma(parts[-1], "noun")
    runs = list(_runs(words, len(parts) + 1))
    same = [
        place
        for place, run in runs
        if run == joined
        or (
            run[:1] == joined[:1]
            and run.removesuffix(words[place.head]) + lemma(words[place.head], "noun") == singular
        )
        or str(NUMBERS.get(run)) == joined
    ]
    if same:
        return same
    reworded = [
        place
        for place, run in runs
        if run in _STANDS_FOR.get(label, ())
        or lemma(words[place.start], "verb") + run.removeprefix(words[place.start]) == joined
    ]
    if reworded:
        return reworded
    scored = [
        (_likeness(run, joined), place)
        for place, run in runs
        if not {words[place.start], words[place.head]} & (_NEVER_LABELS - set(parts))
    ]
    best = max((score for score, _ in scored), default=0)
    return [place for score, place in scored if score == best > 0]


def _likeness(word: str, label: str) -> float:
    likeness = ratio(word, label)
    return likeness if likeness >= 75 and len(label) > 2 else 0


def _link(words: tuple[str, ...], tags: list[int], source: int, target: int, predicate: str) -> Link:
    verb, *rest = predicate.split() or [""]
    if verb in _NOT_VERBS or verb in _IMPLIED_VERBS:
        return Link(source, target, predicate)
    free = [k for k, word in enumerate(words) if tags[k] != OBJECT and word not in _NEVER_LABELS]
    found = [
        k
        for k in free
        if verb in (words[k], lemma(words[k], "verb")) or words[k] in _STANDS_FOR.get(verb, ())
    ] or [k for k in free if any(_likeness(words[k], verb + ending) for ending in ("", "ing", "ed"))]
    if not found:
        return Link(source, target, predicate)
    first, last = sorted((source, target))
    nearest = min(found, key=lambda k: (not first < k < last, abs(last - k)))
    return Link(source, target, " ".join([VERB, *rest]), nearest)
