"""What each potential knows of a story. Rare wordings share features with common ones."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from parsing.lexicon import PREPOSITIONS
from scenegraph import thesaurus
from scenegraph.lemmas import lemma
from scenes.clipart.catalogue import CATALOGUE, EXPRESSIONS, POSES
from scenes.crf.loglinear import BIAS, Features
from scenes.language.stated import statement
from scenes.language.tuples import Reading, Thing, dictionary_form
from scenes.language.words import FUNCTION_WORDS

# Whether an object is a tuple's primary or its secondary.
Role = Literal["p", "s"]
OTHER_ROLE: dict[Role, Role] = {"p": "s", "s": "p"}
AXES = ("side", "height", "depth", "facing", "distance")


class Paraphrase(NamedTuple):
    relation: str
    is_reversed: bool  # "A chases B" when "B runs from A".
    weight: float


class Wording(NamedTuple):
    """How relations that have few layouts borrow from those that have more."""

    paraphrases: Mapping[str, Sequence[Paraphrase]]
    synonyms: Mapping[str, str]  # By word vectors, for words that stories hardly use.

    def known(self, relation: str) -> str:
        return " ".join(self.synonyms.get(word, word) for word in relation.split())

    def readings(self, relation: str, role: Role) -> list[tuple[str, Role, float]]:
        relation = self.known(relation)
        found = [(relation, role, 1.0)]
        # The relation's paraphrases, and then those of the best: "run after", "chase", "run from".
        for step in range(2):
            for source, source_role, share in found[step : step + 1]:
                found += [
                    (text, OTHER_ROLE[source_role] if is_reversed else source_role, share * weight)
                    for text, is_reversed, weight in self.paraphrases.get(source, ())
                ]
        return found

    def answering_facing(self, relation: str) -> int:
        """Which way a close paraphrase has the secondary object look: whoever is chased "runs from" the chaser."""
        turned = [
            text for text, role, weight in self.readings(relation, "s") if role == "p" and weight >= 0.5
        ]
        return statement(turned[0], True).facing if turned else 0


@lru_cache(maxsize=20_000)
def family(relation: str) -> str:
    """ "Sit beside" and "play next to" are both "near". A reversed family ends with a dash."""
    words = relation.split()
    if "not" in words:
        return "not"
    tails = [
        " ".join(words[at:]) for at, word in enumerate(words) if word in PREPOSITIONS | {"next", "close"}
    ]
    senses = [thesaurus.sense(text) for text in (*tails[-2:], words[0])]
    whole = thesaurus.sense(relation)
    sense = next(
        (sense for sense in (whole, *senses) if " " not in sense.family.removeprefix("in front ")), whole
    )
    return sense.family + "-" * sense.reversed


@lru_cache(maxsize=20_000)
def _terms(relation: str) -> tuple[str, ...]:
    words = relation.split()
    denied = words.index("not") if "not" in words else len(words)
    terms = [*words[: denied + 1], *(f"not {word}" for word in words[denied + 1 :])]
    return tuple(dict.fromkeys([*terms, f"={relation}", f"~{family(relation)}"]))


def kind_of(number: int) -> str:
    """Objects of one kind are placed alike."""
    clip = CATALOGUE[number]
    if clip.label in ("bear", "kite", "balloons", "campfire"):
        return clip.label
    return "tree" if clip.label.endswith("tree") else clip.category


def _name(number: int) -> str:
    return "child" if CATALOGUE[number].is_child else CATALOGUE[number].label


def _add(features: dict[str, float], names: Iterable[str], value: float = 1) -> None:
    for name in names:
        features[name] = max(features.get(name, 0), value)


def noun_features(thing: Thing) -> list[str]:
    head = thing.noun.rpartition(" ")[2]
    return [f"noun:{thing.noun}", *(f"{word} {head}" for word in thing.modifiers)]


def story_features(reading: Reading) -> Features:
    """For occurrence."""
    features = dict(BIAS)
    words = [lemma(dictionary_form(word), "noun") for word in reading.words if word not in FUNCTION_WORDS]
    _add(features, words, 0.7)
    for thing in reading.things:
        if thing.present:
            _add(features, noun_features(thing))
            _add(features, [f"has:{thing.objects[0]}"] if len(thing.objects) == 1 else [])
    # A full description that names little leaves more unsaid. A single sentence must not call up a crowd.
    features["named"] = (min(max(sum(thing.present for thing in reading.things), 4), 8) - 4) / 2
    return features


def own_features(thing: Thing, reading: Reading) -> Features:
    """For choosing which hat or ball this one is."""
    relations = [t.relation for t in reading.tuples if thing in (t.primary, t.secondary)]
    return dict.fromkeys([*noun_features(thing), *" ".join(relations).split()], 1.0)


def object_features(number: int, thing: Thing | None, reading: Reading, wording: Wording) -> Features:
    """For pose, expression and absolute location. An object that the story does not name has no `thing`."""
    features = dict(BIAS)
    _add(features, [f"kind:{kind_of(number)}", f"is:{number}"], 1 if CATALOGUE[number].is_child else 2)
    _add(features, (f"with:{t.objects[0]}" for t in reading.things if t.present and not t.is_a("child")), 0.4)
    for fact in reading.tuples:
        is_own = thing is not None and thing in (fact.primary, fact.secondary)
        if not is_own and not fact.primary.is_a("child"):
            continue
        role: Role = "s" if is_own and fact.secondary is thing else "p"
        partner = fact.primary if role == "s" else fact.secondary
        stated = statement(wording.known(fact.relation), fact.secondary is not None)
        said = [
            f"{'/'.join(sorted(values))}"
            for values, every in ((stated.poses, POSES), (stated.expressions, EXPRESSIONS))
            if len(values) < len(every)
        ]
        _add(features, (f"{'said' if is_own and role == 'p' else 'other said'}:{text}" for text in said), 1.5)
        if not is_own:
            _add(features, (f"other:{term}" for term in _terms(fact.relation)), 0.3)
            continue
        for relation, their_role, weight in wording.readings(fact.relation, role):
            terms = _terms(relation)
            _add(features, (f"{their_role}:{term}" for term in terms), weight * 0.7)
            if partner:
                other = partner.objects[0]
                names = [f"{terms[0]}>{kind_of(other)}", f"{terms[-1]}>{_name(other)}", f">{_name(other)}"]
                _add(features, (f"{their_role}:{name}" for name in names), weight * 0.5)
    return features


def pair_features(
    first: int, second: int, relations: Iterable[tuple[str, Role]], wording: Wording
) -> Features:
    """For where `second` is from `first`. With no relations, these give the pair's prior."""
    kinds, names = (kind_of(first), kind_of(second)), (_name(first), _name(second))
    features = dict(BIAS)
    _add(features, [f"{kinds[0]}>", f">{kinds[1]}", f"{kinds[0]}>{kinds[1]}"])
    _add(features, [f"{names[0]}>>{kinds[1]}", f"{kinds[0]}>>{names[1]}"], 0.7)
    for given, given_role in relations:
        _add(features, [given_role, f"{given_role}:{kinds[0]}>{kinds[1]}"], 0.7)
        stated = statement(wording.known(given), True)
        _add(
            features,
            (f"{given_role}:{axis}={getattr(stated, axis)}" for axis in AXES if getattr(stated, axis)),
        )
        _add(
            features, (f"{given_role}:{way}!" for way in ("holds", "wears", "rests") if getattr(stated, way))
        )
        for relation, role, weight in wording.readings(given, given_role):
            terms = _terms(relation)
            _add(features, (f"{role}:{term}" for term in terms), weight * 0.7)
            if facing := statement(relation, True).facing:
                _add(features, [f"{role}:facing={facing}"], weight**0.5)
            specific = [f"{terms[-1]} {kinds[0]}>{kinds[1]}", f"{terms[-1]} {names[0]}>{names[1]}"]
            _add(features, (f"{role}:{name}" for name in (*specific, f"{terms[0]}>{kinds[1]}")), weight * 0.7)
    return features


def resting_keys(primary: int, relation: str, secondary: int) -> list[str]:
    """Where exact offsets on and under a piece of scenery are kept, from the most particular key."""
    stated = statement(relation, True)
    way = "on" if stated.rests else "under" if stated.height > 0 else ""
    if not way or CATALOGUE[secondary].category != "scenery" or CATALOGUE[primary].is_sky:
        return []
    place = CATALOGUE[secondary].label
    return [f"{kind_of(primary)} {way} {place}", f"{way} {place}"]
