import pytest

from scenegraph.graph import SceneGraph
from tests.retrieval.toy import add_detected, detected, graph, use_word_vectors
from vision.geometry import shipped
from vision.suggestions import candidate_boxes, suggest_boxes

RIDER, WALKER, HORSE = (22, 10, 16, 40), (75, 30, 20, 60), (5, 35, 50, 50)
PHOTO = detected(("man", WALKER), ("man", RIDER), ("horse", HORSE))


@pytest.fixture(autouse=True)
def _words(monkeypatch):
    use_word_vectors(monkeypatch)


def boxes(query):
    return [
        [candidate.box for candidate in offered] for offered in candidate_boxes(query, PHOTO, shipped(), 2)
    ]


def test_the_relation_decides_which_man_is_offered_first():
    assert boxes(graph("( man , ride , horse )"))[0] == [RIDER, WALKER]
    assert boxes(graph("( man , on the right of , horse )"))[0] == [WALKER, RIDER]


def test_a_box_that_is_given_stays_and_is_not_offered_to_a_namesake():
    drawn = (74, 31, 21, 58)
    first, second = graph("( man )", man=drawn).objects, graph("( man )").objects
    given, offered = boxes(SceneGraph(first + second))
    assert (given, offered[0]) == ([drawn], RIDER)


def test_only_an_indexed_photo_has_suggestions(project):
    image = add_detected(project, ("horse", HORSE))
    [offered] = suggest_boxes(project, graph("( horses )"), image.digest)
    assert offered[0].box == HORSE and offered[0].confidence > 0.5 > offered[1].confidence
    assert suggest_boxes(project, graph("( horse )"), "0" * 64) is None
    assert suggest_boxes(project, SceneGraph(), image.digest) == []
