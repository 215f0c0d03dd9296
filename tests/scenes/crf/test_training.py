import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.scene_checks import faces
from scenegraph.errors import InputError
from scenes.clipart.catalogue import JENNY, MIKE
from scenes.clipart.piece import Piece
from scenes.crf import evaluation, training
from scenes.crf.generation import draw_reading
from scenes.crf.loglinear import LogLinear
from scenes.crf.model import SceneModel
from scenes.crf.retrieval import Gallery, rank_of
from tests.scenes.toy import DOG, PIE, NoParser, toy_stories


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    training.train(toy_stories(), NoParser()).save(folder)
    return SceneModel.load(folder)


@pytest.mark.parametrize(
    ("verb", "looks", "towards", "company"),
    [("saluting", ("jump", "angry"), False, DOG), ("greeting", ("sit", "laugh"), True, PIE)],
)
def test_every_potential_is_learned_from_the_layouts(model, verb, looks, towards, company):
    [reading] = model.read([f"Jenny is {verb} Mike."], NoParser())
    for seed in range(3):
        found = {piece.object: piece for piece in draw_reading(model, reading, seed).pieces}
        assert (found[JENNY].pose, found[JENNY].expression) == looks
        assert faces(found[JENNY], found[MIKE]) == towards
        assert found.keys() & {DOG, PIE} == {company}


def test_retrieval_tells_apart_scenes_that_differ_only_in_who_faces_whom(model):
    scenes = [
        [Piece(JENNY, 150, 260, 0, flip, "hold", "smile"), Piece(MIKE, 320, 260, 0, 0, "hold", "smile")]
        for flip in (0, 1)
    ]
    greeting, saluting = model.read(["Jenny is greeting Mike.", "Jenny is saluting Mike."], NoParser())
    gallery = Gallery(scenes)
    assert [rank_of(gallery.scores(model, reading), 0) for reading in (greeting, saluting)] == [1, 2]
    assert rank_of(gallery.scores(model, greeting.nouns_only()), 0) == 1.5


def test_data_overrides_a_prior_and_leaves_the_rest_of_it():
    prior = LogLinear.of({"seen": [2, 0], "unseen": [2, 0]}, 2)
    few, many = (prior.fit([{"seen": 1}] * n, np.tile(np.float32([0, 1]), (n, 1)), 2) for n in (1, 50))
    assert [head.logits({"seen": 1}).argmax() for head in (few, many)] == [0, 1]
    assert many.logits({"unseen": 1}).tolist() == [2, 0]


def test_folds_learn_nothing_of_their_own_groups_and_the_full_model_beats_the_baselines():
    # Each group's writers use one word that no other group does.
    words = dict(
        zip(
            (f"class-{n}" for n in range(10)),
            "quartz oboe walnut fjord gecko lentil nomad pylon sonnet tundra".split(),
            strict=True,
        )
    )
    stories = [
        replace(s, descriptions=tuple(f"{text} {words[s.group]}." for text in s.descriptions))
        for s in toy_stories(20)
    ]
    folds = list(evaluation.folds(stories, NoParser()))
    assert sorted(story.key for fold in folds for story in fold.queries) == sorted(
        story.key for story in stories
    )
    for model, queries in folds:
        assert set(words.values()) - set(model.vocabulary) == {words[story.group] for story in queries}
    figures = evaluation.evaluate(folds, NoParser())
    full, nouns = figures["Full CRF"], figures["Noun-only CRF"]
    assert full.rank < nouns.rank < figures["Random"].rank and full.pose > nouns.pose


def test_a_mirrored_scene_has_no_offset_error(model):
    [reading] = model.read(["The dog sees the pie."], NoParser())
    true = [Piece(DOG, 100, 300), Piece(PIE, 200, 300)]
    assert evaluation.offset_errors(reading, true, [Piece(DOG, 400, 200), Piece(PIE, 300, 200)]) == [0]
    assert evaluation.offset_errors(reading, true, [Piece(DOG, 100, 300), Piece(PIE, 230, 340)]) == [50]


def test_too_few_layouts_and_a_folder_with_no_model_are_refused(tmp_path):
    with pytest.raises(InputError, match="at least 10 scenes"):
        training.train(toy_stories(9), NoParser())
    with pytest.raises(InputError, match="does not hold a scene model"):
        SceneModel.load(tmp_path)
