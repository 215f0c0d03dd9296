"""Find a sentence's noun phrases, and cut it into clauses around them."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from parsing.lexicon import NUMBERS, PREPOSITIONS, PRONOUNS, REGIONS
from scenegraph.labels import COPULAS
from scenegraph.lemmas import can_be, lemma
from scenes.clipart.catalogue import CATALOGUE
from scenes.language.nouns import CHILDREN, LONGEST_NAME, Nouns, Objects
from scenes.language.stated import EXPRESSION_WORDS, POSE_WORDS
from scenes.language.words import (
    AUXILIARIES,
    CONJUNCTIONS,
    DETERMINERS,
    FILLERS,
    FUNCTION_WORDS,
    OWNERS,
    POSSESSIVE,
    RELATIVES,
    Sentence,
)

# These say where on a thing, so they belong to the relation: "on Mike's head", "to the left of".
PARTS = REGIONS | set("head hand arm leg foot face lap mouth eye shoulder corner way direction".split())
_NOT_THINGS = PARTS.union({"left", "look", "expression"}, EXPRESSION_WORDS, POSE_WORDS)
_EVERYONE = frozenset({"everyone", "everybody", "friends"})


@dataclass(eq=False)
class Phrase:
    """A noun phrase. It has no `objects` if it is a pronoun, or names something that there is no art for."""

    noun: str
    objects: Objects
    start: int
    head: int
    determiner: str = ""
    modifiers: list[str] = field(default_factory=list)
    count: int = 1
    plural: bool = False
    owner: Phrase | None = None
    is_verb: bool = False  # "Mike is swinging" names the swings.

    @property
    def is_pronoun(self) -> bool:
        return self.noun in PRONOUNS

    @property
    def is_agent(self) -> bool:
        return self.is_pronoun or any(CATALOGUE[n].category in ("child", "animal") for n in self.objects)


@dataclass
class Step:
    """Some words, and the conjoined phrases that they lead to. A clause's last step may have none."""

    words: list[str] = field(default_factory=list)
    phrases: list[Phrase] = field(default_factory=list)


Token = str | Phrase


def is_participle(word: str) -> bool:
    return word.endswith("ing") and lemma(word, "verb") != word


def is_verb(token: Token | None) -> bool:
    if isinstance(token, Phrase):
        return token.is_verb
    return token in AUXILIARIES or (token not in FUNCTION_WORDS and can_be(token or "", "verb"))


def _is_finite(token: Token | None) -> bool:
    return isinstance(token, str) and is_verb(token) and not is_participle(token)


def _named(sentence: Sentence, start: int, nouns: Nouns) -> Phrase | None:
    """The longest known noun that starts at this word."""
    words = sentence.words
    for end in range(min(start + LONGEST_NAME, len(words)), start, -1):
        name = words[start:end]
        if name[0] in FUNCTION_WORDS or name[-1] in FUNCTION_WORDS:
            continue
        if noun := nouns.find([word for word in name if word != POSSESSIVE]):
            plural = lemma(name[-1], "noun") != name[-1]
            return Phrase(noun, nouns.meanings[noun], start, end - 1, plural=plural)
    word = words[start]
    if word in _EVERYONE:
        return Phrase("child", CHILDREN, start, start, plural=True)
    # "Raining", "sunny" and "cloudy".
    stems = [lemma(word, "verb"), *([word[:-1], word[:-2]] if word.endswith("y") else [])]
    for stem in stems:
        objects = nouns.meanings.get(stem, ())
        clip = CATALOGUE[objects[0]] if objects else None
        is_its_use = clip and stem == stems[0] and (clip.category == "scenery" or stem in clip.label)
        if clip and (clip.is_sky or is_its_use) and not clip.is_child:
            return Phrase(stem, objects, start, start, is_verb=True)
    return None


def _phrase_at(sentence: Sentence, at: int, nouns: Nouns, before: list[Token]) -> Phrase | None:
    words = sentence.words
    word, following = words[at], words[at + 1] if at + 1 < len(words) else ","
    previous = before[-1] if before else ""
    if word in PRONOUNS:
        owns = word in OWNERS and (word != "her" or following not in FUNCTION_WORDS or following in NUMBERS)
        return None if owns else Phrase(PRONOUNS[word], (), at, at)
    if phrase := _named(sentence, at, nouns):
        after_subject = isinstance(previous, Phrase) and previous.is_agent
        if (
            phrase.head == at
            and can_be(word, "verb")
            and not phrase.is_agent
            and (after_subject or previous == "to")
        ):
            phrase.is_verb |= previous == "to" or not any(map(is_verb, before))
        if previous in DETERMINERS and can_be(word, "noun"):
            phrase.is_verb = False
        takes_object = following in DETERMINERS | OWNERS or nouns.find([following])
        is_weather = CATALOGUE[phrase.objects[0]].is_sky
        return None if phrase.is_verb and takes_object and not is_weather else phrase
    if at not in sentence.heads or word in FUNCTION_WORDS or lemma(word, "noun") in _NOT_THINGS:
        return None
    if _named(sentence, min(at + 1, len(words) - 1), nouns) and following not in FUNCTION_WORDS:
        return None  # A modifier, or a verb that the parser took for a noun.
    could_be_more = can_be(word, "verb") or can_be(word, "adj")
    if could_be_more and (isinstance(previous, Phrase) or previous in COPULAS | FILLERS | {"and", "not"}):
        return None
    return Phrase(lemma(word, "noun"), (), at, at, plural=lemma(word, "noun") != word)


def _opening(tokens: list[Token]) -> int:
    """Where the words start that belong to a noun coming after these tokens."""
    start = len(tokens)
    while start and isinstance(word := tokens[start - 1], str) and len(tokens) - start < 6:
        if word in DETERMINERS or word in OWNERS or word == POSSESSIVE or word in NUMBERS or word.isdecimal():
            return start - 1 - (word in NUMBERS and start > 1 and tokens[start - 2] in DETERMINERS | OWNERS)
        joins = word in ("and", ",") and start < len(tokens) and can_be(str(tokens[start - 2]), "adj")
        if (word in FUNCTION_WORDS and word != "very" and not joins) or lemma(word, "noun") in PARTS:
            break
        start -= 1
    # With no determiner, only plain adjectives are the noun's: "wearing purple glasses".
    start = len(tokens)
    while start and isinstance(word := tokens[start - 1], str) and can_be(word, "adj"):
        is_predicate = start > 1 and tokens[start - 2] in COPULAS | FILLERS
        if word in FUNCTION_WORDS or word in PARTS or lemma(word, "verb") != word or is_predicate:
            break
        start -= 1
    return start


def _names_compound(first: Phrase, head: Phrase) -> bool:
    """Whether the first noun says what the thing is, as in "sunny day", "storm cloud" and "ketchup bottle"."""
    if not first.objects or not head.objects:
        return bool(first.objects)
    clips = CATALOGUE[first.objects[0]], CATALOGUE[head.objects[0]]
    is_own_name = any(head.noun in CATALOGUE[number].label for number in head.objects)
    return (clips[0].is_sky and clips[1].is_sky) or (
        not is_own_name and clips[0].label.find(first.noun) >= 0 and first.noun != "apple"
    )


def _absorb(tokens: list[Token], phrase: Phrase) -> None:
    """Move a noun's determiner, owner, number and modifiers from the end of `tokens` into its phrase."""
    last = tokens[-1] if tokens else None
    if isinstance(last, Phrase) and last.head == phrase.start - 1 and not last.is_agent:
        is_compound = not last.plural and (not last.is_verb or CATALOGUE[last.objects[0]].is_sky)
        if is_compound and not (phrase.objects and phrase.objects[0] in CHILDREN):
            if _names_compound(last, phrase):
                last.head = phrase.head
                phrase.__dict__.update(last.__dict__)
            else:  # An "apple pie" is a pie.
                phrase.determiner, phrase.owner, phrase.count = last.determiner, last.owner, last.count
                phrase.modifiers = [*last.modifiers, last.noun]
            tokens.pop()
            return
    start = _opening(tokens)
    for word in map(str, tokens[start:]):
        if word in NUMBERS or word.isdecimal():
            phrase.count = NUMBERS.get(word) or int(word[:3])
        elif word in OWNERS:
            phrase.owner = Phrase(PRONOUNS[word], (), phrase.start, -1)
        elif word in DETERMINERS or word == POSSESSIVE:
            phrase.determiner = word
        elif word not in FUNCTION_WORDS:
            phrase.modifiers.append(word)
    del tokens[start:]
    if phrase.determiner == POSSESSIVE and tokens and isinstance(owner := tokens[-1], Phrase):
        phrase.owner = owner
        tokens.pop()


def _says_is(words: tuple[str, ...], at: int, nouns: Nouns) -> bool:
    """Whether this 's is the one of "Mike's running" and "Mike's sad"."""
    rest = words[at + 1 : at + 3]
    if not rest or nouns.find(rest[:1]) or rest[0] in PARTS or rest[0] == "left":
        return False
    alone = len(rest) == 1 or rest[1] in FUNCTION_WORDS
    return rest[0] in FUNCTION_WORDS or is_participle(rest[0]) or (alone and can_be(rest[0], "adj"))


def tokens_of(sentence: Sentence, nouns: Nouns) -> list[Token]:
    words = sentence.words
    tokens: list[Token] = []
    at = 0
    while at < len(words):
        word = "is" if words[at] == POSSESSIVE and _says_is(words, at, nouns) else words[at]
        if phrase := _phrase_at(sentence, at, nouns, tokens):
            at = phrase.head
            if not phrase.is_pronoun and not (phrase.is_verb and is_participle(word)):
                _absorb(tokens, phrase)
            tokens.append(phrase)
        elif (word == "left" or lemma(word, "noun") in PARTS) and len(tokens) > 1:
            _add_part(tokens, word, at)
        else:
            tokens.append(word)
        at += 1
    return tokens


def _add_part(tokens: list[Token], part: str, at: int) -> None:
    """ "On Mike's head" and "on his head" are read as "on head Mike"."""
    if tokens[-1] == POSSESSIVE and isinstance(tokens[-2], Phrase):
        tokens[-2:] = [part, tokens[-2]]
    elif tokens[-1] in OWNERS and tokens[-2] in PREPOSITIONS:
        tokens[-1:] = [part, Phrase(PRONOUNS[str(tokens[-1])], (), at, -1)]
    elif isinstance(tokens[-1], Phrase) and tokens[-2] in ("left", "right") and part in ("hand", "side"):
        tokens.insert(-1, part)
    else:
        tokens.append(part)


def _subject_follows(tokens: list[Token], at: int, finite: bool = True) -> bool:
    """Whether phrases that start here are followed by a verb of their own."""
    if not isinstance(first := tokens[at], Phrase):
        return first == "there"
    rest = [token for token in tokens[at + 1 : at + 5] if token not in FILLERS - AUXILIARIES] + ["", "", ""]
    if rest[0] == "and" and isinstance(rest[1], Phrase):
        return first.is_agent and rest[2] in ("are", "were", "have")
    if rest[0] in AUXILIARIES:
        return not first.is_verb
    return not finite and (_is_finite(rest[0]) or (isinstance(rest[0], Phrase) and rest[0].is_verb))


def clauses_of(tokens: list[Token]) -> Iterator[list[Step]]:
    """A clause that starts with words, not a phrase, may share the subject of the one before."""
    steps = [Step()]
    has_verb = False
    for at, token in enumerate(tokens):
        following = tokens[at + 1] if at + 1 < len(tokens) else None
        step = steps[-1]
        joins = token in ("and", ",") and following is not None
        if isinstance(token, Phrase):
            is_reason = tokens[at - 1] in EXPRESSION_WORDS  # "Jenny is sad Mike left."
            starts = has_verb and _subject_follows(tokens, at, not is_reason) and "there" not in step.words
        elif joins and has_verb:
            starts = not isinstance(following, Phrase) or is_verb(following)
            starts = (starts and following not in RELATIVES | {"and"}) or _subject_follows(
                tokens, at + 1, finite=False
            )
        else:
            starts = token in CONJUNCTIONS or (
                token in RELATIVES and isinstance(following, Phrase) and has_verb
            )
        if starts:
            yield steps
            steps, has_verb = [Step()], False
            if isinstance(token, str):
                continue
        step = steps[-1]
        if isinstance(token, Phrase):
            if step.phrases and tokens[at - 1] not in ("and", ",", "or", "nor"):
                steps.append(Step())
            steps[-1].phrases.append(token)
            has_verb |= token.is_verb
        elif not (step.phrases and token in ("and", ",", "or", "nor") and not is_verb(following)) or (
            not has_verb and token == "," and step.words
        ):
            if step.phrases:
                steps.append(Step())
            steps[-1].words.append(token)
            has_verb |= is_verb(token) and token not in PARTS - {"face"} and token != "left"
    yield steps
