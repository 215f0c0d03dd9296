"""What a worker is shown with a task."""

from msgspec import Struct

from annotation.models.images import Image, Sentence
from annotation.models.tasks import Assignment
from scenegraph.graph import SceneObject
from scenegraph.labels import canonical
from scenegraph.likeness import box_overlap
from scenegraph.merge import keys_of, merge
from workspace import sql
from workspace.models.projects import Project


class TaskImage(Struct):
    name: str
    url: str
    width: int | None
    height: int | None
    # The same picture with at most 2048 pixels a side. Boxes are in pixels of the full one.
    preview_url: str

    @staticmethod
    def of(image: Image) -> TaskImage:
        return TaskImage(image.name, image.photo_url(), image.width, image.height, image.preview_url)


def image_of(assignment: Assignment) -> Image | None:
    image = sql.first(Image, "WHERE id = %s", assignment.image_id)
    if image:
        image.project = assignment.member.project
    return image


def texts_of(image_id: int | None) -> list[str]:
    statement = (
        "SELECT text FROM annotation_sentence WHERE image_id = %s AND standing = 'accepted' ORDER BY id"
    )
    return [text for (text,) in sql.rows(statement, image_id)]


def sentences_of(image_id: int | None) -> list[Sentence]:
    return sql.select(Sentence, "WHERE image_id = %s AND standing = 'accepted' ORDER BY id", image_id)


def reusable_boxes(
    project: Project, image: Image, sentences: list[Sentence], grounding: int | None
) -> list[SceneObject]:
    """The image's boxes so far, less gold answers and any that another answer to the same sentence drew."""
    gold = _gold_sentences(image) if project.runs_crowd else set()
    parts = [canonical(s.graph) for s in sentences if s.graph and s.pk != grounding and s.pk not in gold]
    imported = canonical(image.graph) if image.graph and not gold else None
    objects = merge(parts, project.merge_iou, imported).graph.objects
    # Another sentence may have reused such a box. Its key says which assignment drew it.
    has_rival = objects and any(s.pk == grounding and s.graph for s in sentences)
    rivals = tuple(f"a{pk}." for (pk,) in _answers_to(grounding)) if has_rival else ()
    known = [thing for s in sentences if s.graph and s.pk in gold for thing in s.graph.objects]
    return [
        SceneObject(
            thing.name, thing.attributes, thing.count, thing.box, key=next(iter(keys_of(thing)), None)
        )
        for thing in objects
        if thing.box
        and not any(key.startswith(rivals) for key in keys_of(thing))
        and not any(_is_copy(thing, answer) for answer in known)
    ]


def _is_copy(thing: SceneObject, answer: SceneObject) -> bool:
    return not set(keys_of(thing)).isdisjoint(keys_of(answer)) or box_overlap(thing, answer) > 0.98


def _gold_sentences(image: Image) -> set[int]:
    return {pk for (pk,) in sql.rows("SELECT sentence_id FROM annotation_gold WHERE image_id = %s", image.pk)}


def _answers_to(sentence_id: int | None) -> list[tuple[int]]:
    return sql.rows("SELECT id FROM annotation_assignment WHERE sentence_id = %s", sentence_id)
