"""What a worker is shown with a task."""

from annotation.models.images import Image, Sentence
from annotation.models.tasks import Assignment
from scenegraph.graph import SceneObject
from scenegraph.labels import canonical
from scenegraph.merge import merge
from workspace import sql
from workspace.models.projects import Project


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
    """The image's boxes so far, less any that another answer to the sentence being grounded drew."""
    rival = next((s.graph for s in sentences if s.pk == grounding and s.graph), None)
    parts = [canonical(s.graph) for s in sentences if s.graph and s.pk != grounding]
    objects = merge(parts, project.merge_iou, image.graph and canonical(image.graph)).graph.objects
    # A later sentence may have reused a rival's box. Its key says which assignment drew it.
    hidden = tuple(f"a{pk}." for (pk,) in _answers_to(grounding)) if rival else ()
    return [
        SceneObject(thing.name, thing.attributes, thing.count, thing.box, key=thing.key)
        for thing in objects
        if thing.box and not (thing.key or "").startswith(hidden)
    ]


def _answers_to(sentence_id: int | None) -> list[tuple[int]]:
    return sql.rows("SELECT id FROM annotation_assignment WHERE sentence_id = %s", sentence_id)
