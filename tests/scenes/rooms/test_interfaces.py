import json
import os
import subprocess
import sys

import pytest

from benchmarks.room_checks import is_on
from tests.scenes.rooms.building import graph_of, the
from tests.support import Person

FIGURE_4 = "There is a wooden desk with a red and green lamp on it."


def command(*arguments, hash_seed="0"):
    line = [sys.executable, "-X", "importtime", "-m", "sceneloom", "room", *map(str, arguments)]
    done = subprocess.run(
        line, capture_output=True, text=True, env=os.environ | {"PYTHONHASHSEED": hash_seed}
    )
    lines = done.stderr.splitlines()
    imported = {line.split("|")[-1].strip() for line in lines if line.startswith("import time:")}
    return done.returncode, [line for line in lines if not line.startswith("import time:")], imported


def test_the_command_writes_json_without_django_or_meshes(tmp_path):
    status, messages, imported = command(
        f"{FIGURE_4} A unicorn is near the desk.", "--out", tmp_path / "a.JSON"
    )
    room = json.loads((tmp_path / "a.JSON").read_text())
    assert (status, messages, room["ignored"]) == (0, ["Not shown: unicorn"], ["unicorn"])
    assert is_on(the(room, "lamp"), the(room, "desk"))
    assert the(room, "lamp")["attributes"] == ["red", "green"]
    assert not imported & {"django", "trimesh", "spacy"}


def test_the_command_writes_the_same_gltf_in_every_process(tmp_path):
    text = "Four chairs are around a table. A pile of books, two cups and a lamp are on the table."
    for name in "12":
        assert command(text, "--out", tmp_path / f"{name}.glb", "--seed", 3, hash_seed=name)[0] == 0
    assert (tmp_path / "1.glb").read_bytes() == (tmp_path / "2.glb").read_bytes()
    assert (tmp_path / "1.glb").read_bytes()[:4] == b"glTF"


@pytest.mark.parametrize(
    ("text", "name", "cause"), [("a desk", "a.obj", ".glb or .json"), (" ", "a.glb", "Describe")]
)
def test_the_command_refuses_bad_input_in_one_line(tmp_path, text, name, cause):
    status, (message,), _ = command(text, "--out", tmp_path / name)
    assert status == 1 and cause in message
    assert not list(tmp_path.iterdir())


def test_the_api_builds_from_text_or_a_graph_as_json_or_gltf(db):
    def post(**body):
        return person.send("post", "/api/v1/rooms", body)

    person = Person("ada")
    room = post(text="There is a desk with a notepad on it.").json()
    assert is_on(the(room, "notepad"), the(room, "desk"))
    assert post(graph=room["graph"]).json() == room
    file = post(graph=graph_of("desk").to_dict(), format="glb")
    assert (file["Content-Type"], file.content[:4]) == ("model/gltf-binary", b"glTF")
    for body in (
        {},
        {"text": "a desk", "graph": {}},
        {"text": "a desk " * 2000},
        {"text": "a desk", "seed": -1},
    ):
        assert post(**body).status_code == 422
