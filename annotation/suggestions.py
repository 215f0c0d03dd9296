"""The graph with which a grounding task arrives filled in."""

from annotation.models.images import Sentence
from annotation.models.tasks import Assignment, Slot
from scenegraph.graph import SceneGraph
from workspace import sql
from workspace.models.projects import Member


def suggestion_for(member: Member, slot: Slot) -> SceneGraph | None:
    """Called as the slot is leased. The assignment keeps the result."""
    sentence = sql.first(Sentence, "WHERE id = %s", slot.sentence_id) if member.project.suggestions else None
    return sentence.parse if sentence else None


def with_origins(graph: SceneGraph, assignment: Assignment) -> SceneGraph:
    """Called on a checked answer, before it is stored."""
    return graph
