"""What a worker is told after a qualification task."""

from msgspec import Struct

from annotation.models.crowd import Gold
from annotation.models.tasks import Assignment, Purpose
from annotation.queries.tasks import TaskImage, image_of
from scenegraph.allowances import fair_grade
from scenegraph.graph import Relation, SceneGraph, SceneObject

_ADVICE = (
    "Some boxes or names differ from ours. Give each thing in the sentence one tight box.",
    "Some attributes differ from ours. Give those that the sentence mentions, and no others.",
    "Some relations differ from ours. Check each one's words and its direction.",
)


class Feedback(Struct):
    passed: bool
    advice: list[str]
    expected: SceneGraph
    given: SceneGraph
    image: TaskImage


def feedback_on(assignment: Assignment) -> Feedback | None:
    if assignment.purpose != Purpose.QUALIFY or assignment.graph is None:
        return None
    # A task that has since left the qualification may now be a secret one.
    gold = Gold.objects.filter(sentence=assignment.sentence_id, use=Gold.Use.QUALIFY).first()
    known, image = gold.sentence.graph if gold else None, image_of(assignment)
    if not (gold and known and image):
        return None
    result = fair_grade(assignment.graph, known, gold.sentence.text)
    advice = [
        text for text, part in zip(_ADVICE, result, strict=True) if part.f1 is not None and part.f1 < 0.9
    ]
    expected = SceneGraph(
        tuple(SceneObject(thing.name, thing.attributes, thing.count, thing.box) for thing in known.objects),
        tuple(Relation(r.subject, r.predicate, r.object) for r in known.relations),
    )
    advice += filter(None, [gold.explanation])
    return Feedback(result.passed, advice, expected, assignment.graph, TaskImage.of(image))
