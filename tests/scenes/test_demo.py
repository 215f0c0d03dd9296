import io

import numpy as np
import pytest
from PIL import Image

from sceneloom import demo
from scenes.clipart.render import render_png
from scenes.models import as_pieces
from scenes.pictures import visible_box
from tests.sites import Site, wait_for
from tests.support import Person, run_jobs
from workspace.models.jobs import Job
from workspace.models.projects import Project


@pytest.mark.django_db(transaction=True)
def test_the_button_makes_one_project_of_marked_scenes_with_true_boxes(monkeypatch):
    monkeypatch.setattr(demo, "SCENES", 20)
    admin = Person("admin", admin=True)
    assert 'action="/demo/"' in admin.browser.get("/").text
    admin.browser.post("/demo/")
    run_jobs()
    Job.objects.filter(kind="demo").update(state=Job.State.FAILED)
    admin.browser.post("/demo/")  # It is run again, and adds nothing twice.
    run_jobs()
    project = admin.project = Project.objects.get()
    assert admin.browser.post("/demo/").url == project.get_absolute_url()
    assert "generated" in project.name and project.images.count() == project.scenes.count() == 20

    scene = project.scenes.get(key="generated-003")
    pieces, image = as_pieces(scene.pieces), scene.image
    assert [t.box for t in image.graph.objects] == [pytest.approx(visible_box(p), abs=0.1) for p in pieces]
    assert [bool(sentence.graph.relations) for sentence in image.sentences.all()] == [True] * 3
    shown, plain = (
        np.array(Image.open(io.BytesIO(png)).convert("RGB"))
        for png in (admin.api.get(image.photo_url()).getvalue(), render_png(pieces))
    )
    rows, columns = np.nonzero((shown != plain).any(axis=2))
    assert len(rows) > 200 and rows.min() > 370 and columns.min() > 420

    admin.send("post", "models/scene")
    run_jobs()
    assert project.model_versions.get().kind == "scene"


def test_the_first_admin_of_a_demo_server_can_describe_ground_search_and_download(tmp_path):
    site = Site(tmp_path)
    try:
        api = site.start("--demo").admin()
        assert [project["slug"] for project in api.get("projects").json()["results"]] == ["demo"]
        wait_for(lambda: api.post("projects/demo/next", json={"kind": "ground"}).status_code == 200)
        graph = {"objects": [{"name": "boy", "attributes": ["happy"], "box": [10, 10, 90, 200]}]}
        for kind, answer in (
            ("describe", {"text": "Two children play outside."}),
            ("ground", {"graph": graph}),
        ):
            task = api.post("projects/demo/next", json={"kind": kind}).json()
            api.post(f"assignments/{task['id']}/submit", json=answer).raise_for_status()
        found = api.get("projects/demo/search", params={"q": "a girl wearing a hat"}).json()
        assert found["results"][0]["image"].startswith("generated-")
        api.finish(api.post("projects/demo/releases", json={}))
        assert api.get("projects/demo/releases/1/download").content.startswith(b"PK")
    finally:
        site.stop()
