"""Drawing through REST, the pages and the commands."""

import io
import json

import msgspec
import pytest
from django.test import Client
from PIL import Image

from scenes import allowance
from scenes.clipart.geometry import wearer_of
from scenes.clipart.piece import Piece
from scenes.crf.generation import draw
from scenes.crf.model import shipped
from tests.scenes.toy import toy_stories, write_official
from tests.sites import Site

STORY = "Jenny is running after Mike. Mike is wearing a pirate hat. There is a giraffe."


def visit(path, **body):
    return Client(enforce_csrf_checks=True).post(f"/api/v1/{path}", body, content_type="application/json")


def test_a_visitor_gets_a_scene_as_json_svg_or_png(db):
    drawing = visit("scenes", text=STORY, seed=4).json()
    assert drawing == json.loads(msgspec.json.encode(draw(shipped(), STORY, 4)))
    assert drawing["ignored"] == ["giraffe"] and ["jenny", "run after", "mike"] in drawing["tuples"]
    assert visit("scenes", text=STORY, format="svg").text.count("data-piece") >= 3
    assert Image.open(io.BytesIO(visit("scenes", text=STORY, format="png").content)).size == (1000, 800)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("scenes", {"text": "Mike " * 500}),
        ("scenes", {"text": "Mike", "seed": -1}),
        ("scenes/picture", {"pieces": [{"object": 18, "x": 0, "y": 0}]}),
        ("scenes/picture", {"pieces": [{"object": 3, "x": 0, "y": 0}] * 81}),
        ("scenes/picture", {"pieces": [], "change": {"index": 0, "piece": {"object": 3, "x": 0, "y": 0}}}),
    ],
)
def test_bad_input_is_refused(db, path, body):
    assert visit(path, **body).status_code == 422


def test_visitors_are_stopped_when_their_allowance_is_spent_and_members_are_not(cast, monkeypatch):
    monkeypatch.setattr(allowance, "VISITORS", allowance.Allowance(burst=1e-6, share=0))
    assert [visit("scenes", text=STORY).status_code for _ in range(2)] == [200, 429]
    assert "log in" in visit("scenes/picture", pieces=[]).json()["detail"]
    assert cast.worker.send("post", "/api/v1/scenes", {"text": STORY}).status_code == 200


def test_a_hat_follows_its_wearer_into_a_new_pose(db):
    pieces = visit("scenes", text="Mike is running. He is wearing a crown.", extras=False).json()["pieces"]
    change = {"index": 0, "piece": pieces[0] | {"pose": "relax", "flip": 1, "z": 2, "x": 250}}
    mike, crown = msgspec.convert(
        visit("scenes/picture", pieces=pieces, change=change).json()["pieces"], list[Piece]
    )
    assert mike.pose == "relax" and crown.z == 2 and wearer_of(crown, [mike]) == mike


def test_the_pages_show_what_was_learned_and_keep_text_as_text(db):
    page = Client().get("/scenes/learned/").text
    assert page.count("data:image/png") > 70 and "spaceship" in page
    assert "<h3>run after</h3>" in Client().get("/scenes/learned/", {"relation": "ran after"}).text
    for path, field in (("/scenes/", "text"), ("/scenes/", "seed"), ("/scenes/learned/", "relation")):
        assert "<script>x" not in Client().get(path, {field: '"><script>x'}).text


def test_the_command_writes_the_scene_and_refuses_bad_input_in_one_line(tmp_path):
    site = Site(tmp_path)
    assert site.command("scene", STORY, "--out", "new/a.json", "--seed", 4).stderr == "Not drawn: giraffe\n"
    assert (tmp_path / "new/a.json").read_bytes() == msgspec.json.encode(draw(shipped(), STORY, 4))
    site.command("scene", STORY, "--out", "a.PNG")
    assert Image.open(tmp_path / "a.PNG").format == "PNG"
    refused = site.command("scene", STORY, "--out", "a.gif", check=False)
    assert refused.returncode and refused.stderr.count("\n") == 1 and ".svg, .png or .json" in refused.stderr


def test_a_model_is_trained_from_the_official_files_and_then_evaluated_and_used(tmp_path):
    site = Site(tmp_path)
    site.command(
        "train", "scene", "--data", write_official(tmp_path / "all", toy_stories(40)), "--out", "model"
    )
    table = site.command(
        "evaluate", "scene", "--data", write_official(tmp_path / "few", toy_stories(6)), "--model", "model"
    )
    assert [line[:14].strip() for line in table.stdout.splitlines()] == [
        "6 scenes",
        "Full CRF",
        "Noun-only CRF",
        "Bag of words",
        "Random",
    ]
    site.command("scene", "Mike is saluting Jenny.", "--model", "model", "--out", "a.json")
    assert json.loads((tmp_path / "a.json").read_text())["pieces"][0]["expression"] == "angry"
