"""Texts as sentences of words, tagged and parsed by spaCy."""

import re
from collections.abc import Sequence

from parsing import english
from parsing.semantic.graph import Word

Sentence = list[Word]

# A run-on is cut here, since the work of relating words grows faster than their number.
LONGEST_SENTENCE = 80

_LETTERS = r"(?:[^\W_]|[\u0300-\u036f])+"
_TOKEN = re.compile(
    rf"""\d+(?:[.,:]\d+)+ | \w+(?=n['’]t\b) | n['’]t\b | ['’](?:s|re)\b | (?<=s)['’](?!\w)
    | {_LETTERS}(?:-{_LETTERS}|['’](?!s\b|re\b){_LETTERS})* | [,&/] | (?P<stop>[.!?;\n])""",
    re.IGNORECASE | re.VERBOSE,
)
_ABBREVIATIONS = frozenset({"dr", "mr", "mrs", "ms", "mt", "st"})
_SPELLINGS = {"&": "and", "/": "and", "'re": "are", "n't": "not", "ca": "can"}


def split(text: str) -> list[Sentence]:
    sentences: list[Sentence] = [[]]
    position = 0
    for match in _TOKEN.finditer(text):
        current = sentences[-1]
        if match["stop"]:
            if current and current[-1].text not in _ABBREVIATIONS:
                sentences.append([])
            continue
        if len(current) == LONGEST_SENTENCE:
            sentences.append(current := [])
        spelling = match[0].lower().replace("’", "'")
        current.append(Word(_SPELLINGS.get(spelling, spelling), match.span(), position, match[0].istitle()))
        position += 1
    return [sentence for sentence in sentences if sentence]


def read(texts: Sequence[str]) -> list[list[Sentence]]:
    from spacy.tokens import Doc

    found = [split(text) for text in texts]
    sentences = [sentence for text in found for sentence in text]
    pipeline = english.pipeline()
    with english.in_use, pipeline.memory_zone():
        docs = (
            Doc(
                pipeline.vocab,
                words=[*(word.text for word in sentence), "."],
                sent_starts=[True] + [False] * len(sentence),
            )
            for sentence in sentences
        )
        for sentence, doc in zip(sentences, pipeline.pipe(docs, batch_size=256), strict=True):
            for word, token in zip(sentence, doc, strict=False):
                word.tag, word.dependency = token.tag_, token.dep_
                word.head = sentence[0].position + token.head.i
    return found
