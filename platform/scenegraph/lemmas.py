"""Dictionary forms of English words, from LemmInflect's word table."""

import gzip
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

PartOfSpeech = Literal["noun", "verb", "adj"]

# Plurals that name something other than several of their singular.
PLURAL_ONLY = frozenset(
    """bangs binoculars bleachers blinds boxers braces briefs chaps christmas clothes dice drapes
    earmuffs earphones eyeglasses fries glasses goggles graffiti handlebars headphones jeans khakis
    leggings news outdoors overalls pajamas pants pliers pyjamas scissors scrubs series shears shorts
    slacks spectacles stairs sunglasses suspenders sweatpants tights tongs trousers tweezers woods""".split()
)
# Where the table's first choice is not what a description of a picture means.
_PREFERRED: dict[PartOfSpeech, dict[str, str]] = {
    "noun": {word: word for word in PLURAL_ONLY}
    | {"people": "person", "leaves": "leaf", "veggies": "veggie", "biceps": "biceps"},
    "verb": {"left": "left", "lay": "lay", "ground": "ground", "skies": "ski", "bit": "bite"},
    "adj": {},
}


@cache
def _table() -> dict[str, dict[str, str]]:
    # Importing lemminflect imports spaCy, which takes seconds, so only its data file is read.
    spec = find_spec("lemminflect")
    assert spec and spec.origin
    packed = Path(spec.origin).with_name("resources").joinpath("lemma_lu.csv.gz").read_bytes()
    table: dict[str, dict[str, str]] = {"noun": {}, "verb": {}, "adj": {}, "adv": {}, "aux": {}}
    for line in gzip.decompress(packed).decode().splitlines():
        word, part, lemmas = line.split(",")
        table[part][word] = lemmas.partition("/")[0]
    for part, preferred in _PREFERRED.items():
        table[part] |= preferred
    return table


def can_be(word: str, part: PartOfSpeech) -> bool:
    """Whether the dictionary lists this lower-case word as that part of speech."""
    return word in _table()[part]


def lemma(word: str, part: PartOfSpeech) -> str:
    """The dictionary form of a lower-case word. A lemma is its own lemma."""
    words = _table()[part]
    if word in words:
        found = words[word]
        return words.get(found, found)
    if part == "noun" and not any(word in other for other in _table().values()):
        return _singular(word)
    return word


def _singular(word: str) -> str:
    if word.endswith("men") and len(word) > 6:
        return word[:-3] + "man"
    if len(word) < 4 or not word.isalpha() or not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    return word[:-2] if word.endswith(("ches", "shes", "sses", "xes")) else word[:-1]
