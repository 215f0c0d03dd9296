"""The paper's human study (section 6.1)."""

from collections.abc import Sequence
from random import Random

import msgspec

from scenegraph.errors import InputError
from scenegraph.progress import Progress
from scenes.actions.tasks import ask, group_of
from scenes.clipart.piece import Piece
from scenes.crf.generation import draw_reading
from scenes.crf.retrieval import bag_of_words
from scenes.models import Question, SceneKind
from scenes.queries import serving_model, stories_of
from scenes.stories import Story
from workspace.models.projects import Project
from workspace.serving import serving_version, trained_on

FULL = "Full CRF"


def open_study(project: Project, texts: Sequence[str], count: int, answers: int, progress: Progress) -> int:
    """Have workers rate each method's scene, and compare the full CRF's with each of the others.

    The stories are `texts`, or else `count` of the project's scenes that its model has not learned from.
    Bag of words and random pick among the project's scenes, so a project with none goes without them.
    """
    model, scenes, noise = serving_model(project), stories_of(project), Random(project.pk)
    asked = set(project.scene_questions.filter(kind=SceneKind.RATE).values_list("story", flat=True))
    seen = trained_on(serving_version(project, "scene"))
    given = [Story("", group_of(text), (text,)) for text in texts]
    offered = given or [story for story in noise.sample(scenes, len(scenes)) if story.group not in seen]
    stories = list({s.descriptions[0]: s for s in offered if s.descriptions[0] not in asked}.values())
    if not (stories := stories if texts else stories[:count]):
        raise InputError(
            "There is no story to study that is new to the study and to the scene model. Type some."
        )

    progress("Reading stories")
    readings = model.read([story.descriptions[0] for story in stories])
    likeness = bag_of_words(readings, model.read([scene.descriptions[0] for scene in scenes]))
    questions = []
    for seed, (story, reading) in enumerate(zip(stories, readings, strict=True)):
        progress("Drawing scenes", seed, len(stories))
        made: dict[str, Sequence[Piece]] = {
            FULL: draw_reading(model, reading, seed).pieces,
            "Noun-only CRF": draw_reading(model, reading.nouns_only(), seed).pieces,
        }
        if others := [index for index, scene in enumerate(scenes) if scene.group != story.group]:
            made["Bag of words"] = scenes[others[likeness[seed, others].argmax()]].pieces
            made["Random"] = scenes[noise.choice(others)].pieces
        if story.pieces:
            made["Original scene"] = story.pieces
        for methods in [[method] for method in made] + [[FULL, method] for method in made if method != FULL]:
            kind = SceneKind.RATE if len(methods) == 1 else SceneKind.COMPARE
            pieces = msgspec.to_builtins([made[method] for method in methods])
            questions.append(
                Question(
                    project=project, kind=kind, story=story.descriptions[0], methods=methods, scenes=pieces
                )
            )
    # In order, a worker would see the full CRF's scene of one story several times running, and know it.
    noise.shuffle(questions)
    ask(project, questions, answers)
    return len(stories)
