from django.core.files.storage import default_storage

from annotation.models.images import Image
from tests.support import add_photos, run_jobs
from workspace.actions.projects import create_project
from workspace.models.projects import Project


def test_progress_counts_both_passes(project, cast):
    add_photos(project, 2)
    cast.worker.describe("a man riding a horse")
    cast.worker.describe("a red bus")
    cast.second.ground()
    progress = cast.researcher.send("get", "").json()["progress"]
    assert progress == {
        "images": 2,
        "describe": {"done": 2, "remaining": 18},
        "ground": {"done": 1, "remaining": 1},
    }


def test_the_overview_draws_merged_graphs_with_labels_as_text(project, cast):
    add_photos(project)
    cast.worker.describe("a man")
    cast.second.ground({"objects": [{"name": "<script>x</script>", "box": [1, 2, 30, 40]}]})
    text = cast.researcher.browser.get("/p/streets/overview/").text
    assert "&lt;script&gt;x" in text and "<script>x" not in text


def test_a_setting_out_of_range_or_unknown_is_named(cast):
    for body, name in [
        ({"bleu_limit": 7}, "bleu_limit"),
        ({"redundancy": "two"}, "redundancy"),
        ({"colour": 1}, "colour"),
    ]:
        response = cast.owner.send("patch", "", body)
        assert response.status_code == 422 and name in response.json()["detail"]


def test_each_role_lands_on_a_page_that_it_can_use(cast):
    assert cast.worker.browser.get("/p/streets/").url == "/p/streets/work/"
    assert cast.researcher.browser.get("/p/streets/").url == "/p/streets/overview/"
    assert "/people/" not in cast.researcher.browser.get("/p/streets/overview/").text


def test_deleting_a_project_asks_first_then_takes_its_rows_and_files(project, cast):
    [image] = add_photos(project)
    cast.worker.describe("a man riding a horse")
    cast.second.ground()
    address = "/p/streets/settings/delete/"
    assert "1 grounded graph" in cast.owner.browser.get(address).text
    assert cast.owner.browser.post(address, {"confirm": "no"}).status_code == 422
    cast.owner.browser.post(address, {"confirm": "streets"})
    assert cast.admin.send("get", "").status_code == 404
    assert create_project("Streets").slug == "streets"
    run_jobs()
    assert not Project._base_manager.filter(pk=project.pk).exists() and not Image.objects.exists()
    assert not default_storage.exists(image.file_key())
