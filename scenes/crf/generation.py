"""Generate a scene by sampling and iterated conditional modes (section 5.1)."""

import numpy as np

from scenegraph.errors import InputError
from scenegraph.lemmas import can_be, lemma
from scenes.crf.casting import cast
from scenes.crf.field import SHAPE, Field, Spot, State
from scenes.crf.loglinear import Floats
from scenes.crf.model import SceneModel
from scenes.language.phrases import PARTS
from scenes.language.stated import EXPRESSION_WORDS, POSE_WORDS
from scenes.language.tuples import Reading, dictionary_form
from scenes.language.words import FUNCTION_WORDS
from scenes.stories import MAX_SEED, MAX_STORY_LENGTH, Drawing

# The background shows these.
BACKDROP = frozenset(
    """air background day distance field foreground grass ground hill lawn outside park picture playground
    scene sky""".split()
)
_ATTEMPTS, _FRESH = 40, 8
_SWEEPS = 4
# Attempts are cut back once they would take more sums than this, as with a crowded scene.
_SUMS = 6000


def read_story(model: SceneModel, text: str) -> Reading:
    if not text.strip():
        raise InputError("Give a sentence, such as “Jenny is running after Mike.”")
    if len(text) > MAX_STORY_LENGTH:
        raise InputError(f"A story can have {MAX_STORY_LENGTH:,} characters, and this one has {len(text):,}.")
    return model.read([text])[0]


def draw(model: SceneModel, text: str, seed: int = 0, extras: bool = True) -> Drawing:
    """With `extras`, objects that usually go with the story are drawn besides those that it names."""
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"The seed must be from 0 to {MAX_SEED}, not {seed}.")
    return draw_reading(model, read_story(model, text), seed, extras)


def draw_reading(model: SceneModel, reading: Reading, seed: int, extras: bool = True) -> Drawing:
    noise = np.random.default_rng(seed)
    chosen = cast(model, reading, noise, 0 if extras and any(t.present for t in reading.things) else np.inf)
    field = Field(model, chosen, noise)
    tuples = [(t.primary.noun, t.relation, t.secondary.noun if t.secondary else None) for t in reading.tuples]
    ignored = list(dict.fromkeys(_undrawn(model, reading) + chosen.left_out))
    return Drawing(field.pieces(search(field, noise)), ignored, tuples, seed)


def best_spot(scores: Floats) -> Spot:
    return Spot(*map(int, np.unravel_index(scores.argmax(), scores.shape)))


def search(field: Field, noise: np.random.Generator) -> State:
    """The best of several samples, each moved to a local optimum. Later ones redraw a few objects of the best.

    The paper moves one object at a time for 30,000 steps, and so stays near the first optimum that it meets.
    """
    size = len(field.nodes)
    doubts = noise.gumbel(size=(4, *SHAPE)).astype(np.float32)
    named = [index for index, node in enumerate(field.nodes) if node.gain is None]
    best: State = [None] * size
    record = -np.inf
    for attempt in range(int(np.clip(_SUMS // (_SWEEPS * size**2 + 1), 1, _ATTEMPTS))):
        is_fresh = attempt < _FRESH
        moved = noise.permutation(named) if is_fresh else noise.permutation(size)[: noise.integers(3, 5)]
        kept = [None if is_fresh or index in moved else spot for index, spot in enumerate(best)]
        state = _settled(field, _sample(field, kept, moved.tolist(), noise, doubts))
        if (score := field.score(state)) > record:
            best, record = state, score
    return best


def _sample(
    field: Field, state: State, waiting: list[int], noise: np.random.Generator, doubts: Floats
) -> State:
    """Place the waiting objects in turn, each given those before it, with related ones one after another."""
    while waiting:
        related = (
            i for i in waiting if any(spot and (i, j) in field.relations for j, spot in enumerate(state))
        )
        waiting.remove(index := next(related, waiting[0]))
        # Gumbel noise makes the best spot a sample. It is costly to draw, so each use shifts the same noise.
        doubt = np.roll(doubts[noise.integers(len(doubts))], noise.integers(doubts[0].size))
        scores = field.conditional(index, state)
        state[index] = best_spot(scores + doubt[:, : scores.shape[1]])
    return state


def _settled(field: Field, state: State) -> State:
    unchanged = 0
    for step in range(_SWEEPS * len(state)):
        index = step % len(state)
        scores = field.conditional(index, state)
        spot, gain = best_spot(scores), field.nodes[index].gain
        chosen = spot if gain is None or gain + scores[spot] > 0 else None
        unchanged = unchanged + 1 if chosen == state[index] else 1
        state[index] = chosen
        if unchanged == len(state):
            break
    return state


def _undrawn(model: SceneModel, reading: Reading) -> list[str]:
    """Nouns with no art, colours or sizes that the art doesn't have, and words that the model has never met."""
    met = model.heads["occurrence"].rows
    undrawn = {word for word in reading.unknown if lemma(word, "noun") not in BACKDROP}
    for thing in reading.things:
        head = thing.noun.rpartition(" ")[2]
        adjectives = [word for word in thing.modifiers if can_be(word, "adj") and not thing.is_a("child")]
        undrawn |= {word for word in adjectives if f"{word} {head}" not in met}
    understood = FUNCTION_WORDS.union(PARTS, BACKDROP, POSE_WORDS, EXPRESSION_WORDS, reading.spelt, {"left"})
    for word in set(reading.words) - understood:
        form = model.wording.known(dictionary_form(word))
        is_met = form in understood or lemma(form, "noun") in met or f"p:{form}" in model.heads["pose"].rows
        if not is_met and not word.isdecimal():
            undrawn.add(word)
    return [word for word in reading.words if word in undrawn]
