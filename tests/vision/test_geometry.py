import random

import pytest

from annotation.actions.imports import import_records
from scenegraph.errors import InputError
from scenegraph.progress import silent
from scenegraph.records import ImageRecord
from sceneloom.retraining.actions import Order, retrain
from tests.retrieval.toy import graph
from vision.geometry import shipped
from vision.geometry_training import fit
from vision.modelkinds import serving_geometry

TOP, BOTTOM, LEFT, RIGHT = (40, 5, 20, 45), (25, 35, 55, 55), (0, 30, 30, 40), (45, 30, 30, 40)


@pytest.mark.parametrize(
    ("triple", "first", "second"),
    [
        (("man", "ride", "horse"), TOP, BOTTOM),
        (("astronaut", "sit on", "unicorn"), TOP, BOTTOM),
        (("table", "beneath", "lamp"), BOTTOM, TOP),
        (("dog", "to left of", "cat"), LEFT, RIGHT),
        (("dog", "on right side of", "cat"), RIGHT, LEFT),
    ],
)
def test_the_shipped_model_knows_which_way_round_things_go(triple, first, second):
    right, wrong = shipped().log_odds(*triple, [first, second], [second, first])
    assert right > wrong + 1


def test_one_relation_lies_differently_for_different_things():
    person, head, feet = (30, 0, 40, 100), (42, 0, 16, 10), (40, 90, 16, 10)
    hat, shoe = (shipped().log_odds("man", "wear", name, person, [head, feet]) for name in ("hat", "shoe"))
    assert hat[0] > hat[1] and shoe[1] > shoe[0]


def test_too_little_data_is_refused():
    with pytest.raises(InputError, match="this data has 1"):
        fit([graph("( man , ride , horse )", man=TOP, horse=BOTTOM)])


def test_a_project_teaches_the_model_a_relation_of_its_own(project):
    rng = random.Random(0)

    def record(number):
        x, y = rng.randint(0, 30), rng.randint(0, 30)
        boxes = {
            "pump": (x + 35, y + 35, 20, 20),
            "tank": (x, y, 25, 25),
            "pipe": (rng.randint(0, 70), 5, 20, 20),
        }
        drawn = graph("( pump , drain , tank ) , ( pipe )", **boxes)
        return ImageRecord(f"{number}.jpg", 100, 100, "train", drawn.objects, drawn.relations)

    import_records(project, map(record, range(400)))
    version = retrain(project, Order("geometry", promote=True), silent)
    assert version.held_out.candidate > version.held_out.serving + 10
    learnt = serving_geometry(project)
    below, above = learnt.log_odds(
        "pump", "drain", "tank", [(45, 45, 20, 20), (45, -25, 20, 20)], (10, 10, 25, 25)
    )
    assert below > above + 1
    right, wrong = learnt.log_odds("man", "ride", "horse", [TOP, BOTTOM], [BOTTOM, TOP])
    assert right > wrong + 1
