"""The graph with which a grounding task arrives filled in."""

import math
import re
from collections.abc import Sequence

from django.db import transaction
from msgspec.structs import replace

from annotation.actions.parses import parse_into, store_parses
from annotation.models.images import Sentence
from annotation.models.tasks import Assignment, Slot
from annotation.origins import record_origins
from annotation.queries.tasks import image_of, reusable_boxes, sentences_of
from annotation.reuse import best_reuses
from parsing.serving import KIND
from scenegraph.errors import InputError
from scenegraph.graph import SceneGraph, SceneObject
from scenegraph.lemmas import lemma
from workspace import sql
from workspace.models.projects import Member, Project
from workspace.serving import label_of, serving_version

# How many of the next sentences are parsed along with one that a worker is waiting for.
ALONG = 15
_GOLDEN_RATIO = (1 + math.sqrt(5)) / 2
_NEXT_UNPARSED = f"""
    WHERE it.parse IS NULL AND it.graph IS NULL AND it.id > %s AND it.id <= %s
    AND (SELECT project_id FROM annotation_image WHERE id = it.image_id) = %s ORDER BY it.id LIMIT {ALONG}
"""
_LOOK_AHEAD = 500


def suggestion_for(member: Member, slot: Slot) -> SceneGraph | None:
    """Called as the slot is leased. The assignment keeps the result."""
    project = member.project
    sentence = sql.first(Sentence, "WHERE id = %s", slot.sentence_id) if project.suggestions else None
    if sentence is None:
        return None
    # An unaided task needs its parse too, for the answer to be compared with.
    if not sentence.parse or label_of(KIND, serving_version(project, KIND)) not in sentence.parse.models:
        _parse_now(project, sentence)
    return None if is_unaided(sentence.pk, project.unaided_share) else sentence.parse


def is_unaided(sentence_id: int, share: float) -> bool:
    """Multiples of the golden ratio spread the share evenly over any run of sentences, with no period.

    It depends on the sentence alone, so skipping never brings its suggestion up.
    """
    return sentence_id * _GOLDEN_RATIO % 1 >= 1 - share


def _parse_now(project: Project, sentence: Sentence) -> None:
    """For a sentence that the background has not reached, or that an older parser did."""
    batch = [
        sentence,
        *sql.select(Sentence, _NEXT_UNPARSED, sentence.pk, sentence.pk + _LOOK_AHEAD, project.pk),
    ]
    try:
        parse_into(project, batch)
    except InputError:
        return  # With no parser, collection goes on without suggestions.
    # Storing locks the project, which must not be done while the lease holds the member's lock.
    transaction.on_commit(lambda: store_parses(project, batch), robust=True)


def with_boxes(suggestion: SceneGraph | None, earlier: Sequence[SceneObject]) -> SceneGraph | None:
    """Give each object a matching box of the image's other sentences or, failing that, the detector's best."""
    if suggestion is None:
        return None
    reuses = best_reuses(suggestion.objects, earlier)
    objects = list(suggestion.objects)
    for index, thing in enumerate(objects):
        if reused := reuses.get(index):
            objects[index] = replace(thing, box=reused.box, key=reused.key)
        elif thing.candidates:
            objects[index] = replace(thing, box=thing.candidates[0])
    return replace(suggestion, objects=tuple(objects))


def singulars(sentence: str) -> dict[str, str]:
    """The editor names a plural's members by these, so that one of the "men" reads "man"."""
    words = re.findall(r"[\w-]+", sentence.lower())
    return {word: singular for word in words if (singular := lemma(word, "noun")) != word}


def with_origins(graph: SceneGraph, assignment: Assignment) -> SceneGraph:
    """Called on a checked answer, before it is stored."""
    earlier: Sequence[SceneObject] = ()
    reuses = assignment.suggestion and any(thing.key for thing in graph.objects)
    if reuses and (image := image_of(assignment)):
        earlier = reusable_boxes(image.project, image, sentences_of(image.pk), assignment.sentence_id)
    return record_origins(graph, assignment.suggestion or SceneGraph(), earlier)
