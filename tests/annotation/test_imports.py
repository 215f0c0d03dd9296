import uuid

import pytest
from django.core.files.storage import default_storage
from PIL import ExifTags, Image

from annotation.actions.imports import import_records
from annotation.actions.releases import ReleaseOptions, make_release
from scenegraph.errors import InputError
from scenegraph.progress import silent
from scenegraph.records import ImageRecord, SentenceRecord
from tests.datasets_support import RIDER, boxes, bring, held, lines, said
from tests.support import encoded, photo, run_jobs, sources

LABELS = {"images.jsonl": lines(RIDER | {"sentences": ["A man on a horse", "A man on a horse"]})}


def test_imported_sentences_pass_the_gate_and_come_with_boxes_to_reuse(project, cast):
    project.sentences_per_image = 1
    project.save()
    report = bring(project, LABELS | {"photos/rider.jpg": photo()})
    assert report.counts == {
        "images": 1,
        "photos": 1,
        "objects": 2,
        "attributes": 1,
        "relations": 1,
        "sentences": 2,
    }
    task = cast.worker.next("ground")
    assert (task["image"]["name"], task["sentence"]) == ("rider.jpg", "A man on a horse")
    horse = next(box for box in task["boxes"] if box["name"].startswith("horse"))
    assert cast.worker.submit(task, graph={"objects": [horse | {"name": "animal"}]}).status_code == 200
    assert len(held(project)["rider.jpg"].objects) == 2
    assert cast.worker.next("describe") is None


def test_the_summary_says_in_words_what_came_in(project):
    assert bring(project, {"a.jpg": photo(), "b.jpg": b""}).summary() == "Added 1 photo. Skipped: 1."
    report = bring(project, {"images.jsonl": lines(RIDER)}, dry_run=True)
    assert report.summary(dry_run=True) == "Would add 1 image, 2 objects, 1 attribute and 1 relation."


def test_importing_twice_adds_nothing(project):
    twins = RIDER | {"objects": RIDER["objects"] * 2, "sentences": [said("Red cars", "red cars")]}
    files = {"images.jsonl": lines(twins), "rider.jpg": photo()}
    bring(project, files)
    before, revision = held(project), project.images.get().revision
    assert bring(project, files).summary() == "Nothing new."
    assert (held(project), project.images.get().revision) == (before, revision)
    assert len(before["rider.jpg"].objects) == 5


def test_a_projects_own_release_adds_nothing_to_it(project):
    bring(project, {"images.jsonl": lines(RIDER), "rider.jpg": photo()})
    with default_storage.open(make_release(project, ReleaseOptions(photos=True), silent).file_key) as file:
        assert not bring(project, {"release.zip": file.read()}).counts


def test_labels_wait_for_their_photo_and_open_tasks_when_it_comes(project, cast):
    bring(project, LABELS)
    assert cast.worker.next("ground") is None
    assert "no-photo.svg" in cast.owner.browser.get("/p/streets/images/").text
    report = bring(project, {"later/Rider.JPG": photo((321, 229))})
    [record] = held(project).values()
    assert (record.image, record.width, record.objects[1].box) == ("rider.jpg", 321, (60, 100, 220, 129))
    assert report.remarks["boxes that overshot the image, clipped"] == 1
    assert cast.worker.next("ground")["image"]["height"] == 229


def test_fractions_become_pixels_when_the_photo_comes(project):
    yolo = {"classes.txt": "cat", "a.txt": "0 0.5 0.5 0.5 0.25"}
    bring(project, yolo)
    assert held(project)["a.jpg"].size_assumed
    bring(project, {"a.jpg": photo()})
    bring(project, yolo)
    record = held(project)["a.jpg"]
    assert (record.size_assumed, boxes(record)) == (False, [("cat", (80, 90, 160, 60))])


@pytest.mark.parametrize(
    ("size", "box", "told"),
    [
        ((321, 239), (100, 20, 80, 150), "off by a pixel"),
        ((160, 120), (50, 10, 40, 75), "scaled to fit"),
        ((320, 400), (100, 20, 80, 150), "check them"),
    ],
)
def test_a_stated_size_gives_way_to_the_photos(project, size, box, told):
    report = bring(project, LABELS | {"rider.jpg": photo(size)})
    record = held(project)["rider.jpg"]
    assert ((record.width, record.height), record.objects[0].box) == (size, box)
    assert told in str(report.as_result())


@pytest.mark.parametrize("orientation", [5, 6, 7, 8])
def test_boxes_drawn_on_a_photo_lying_on_its_side_turn_with_it(project, orientation):
    picture, exif = Image.new("L", (400, 200)), Image.Exif()
    picture.paste(255, (10, 20, 110, 70))
    exif[ExifTags.Base.Orientation] = orientation
    line = {
        "image": "a.png",
        "width": 400,
        "height": 200,
        "objects": [{"name": "lamp", "box": [10, 20, 100, 50]}],
    }
    bring(project, {"a.png": encoded(picture, "PNG", exif=exif), "images.jsonl": lines(line)})
    x, y, w, h = held(project)["a.png"].objects[0].box
    assert Image.open(default_storage.open(project.images.get().file_key())).getbbox() == (x, y, x + w, y + h)


def test_the_labels_of_a_duplicate_photo_go_to_the_one_image(project):
    data, labels = photo(), lines(*({"image": name, "sentences": [name]} for name in ("a.jpg", "b.jpg")))
    bring(project, {"a.jpg": data, "b.jpg": data, "images.jsonl": labels})
    assert [sentence.text for sentence in held(project)["a.jpg"].sentences] == ["a.jpg", "b.jpg"]
    assert project.images.count() == 1


@pytest.mark.parametrize("photos", [False, True])
def test_splits_that_use_the_same_names_stay_apart(project, photos):
    files = {
        f"{split}/images.jsonl": lines({"image": "1.jpg", "sentences": [split]})
        for split in ("train", "test")
    }
    bring(project, files | ({"train/1.jpg": photo(), "test/1.jpg": photo()} if photos else {}))
    assert {name: (r.split, r.sentences[0].text) for name, r in held(project).items()} == {
        f"{split}/1.jpg": (split, split) for split in ("train", "test")
    }


def test_an_array_of_records_reads_like_their_lines(project):
    bring(project, {"images.json": [RIDER]})
    assert bring(project, {"images.jsonl": lines(RIDER)}).summary() == "Nothing new."


def test_a_released_image_keeps_its_split(project):
    bring(project, {"images.jsonl": lines({"image": "a.jpg", "split": "test"})})
    make_release(project, ReleaseOptions(), silent)
    bring(project, {"images.jsonl": lines({"image": "a.jpg", "split": "train"})})
    assert project.images.get().split == "test"


def test_a_damaged_file_imports_nothing(project):
    with pytest.raises(InputError, match=r"images\.jsonl: line 2 is damaged"):
        bring(project, {"images.jsonl": lines(RIDER) + '{"image": "b.jpg", "obj', "rider.jpg": photo()})
    assert not project.images.exists()


def test_an_import_that_is_stopped_takes_back_what_it_wrote(project):
    bring(project, {"images.jsonl": lines(RIDER | {"sentences": ["Red cars"]})})
    before = held(project)
    more = RIDER | {
        "objects": [{"name": "hat", "box": [1, 1, 9, 9]}],
        "relations": [],
        "sentences": [said("Red cars", "car"), "New"],
    }
    labels = lines(more, *({"image": f"{n}.jpg"} for n in range(250)))

    def stop_late(stage, done=0, total=None):
        if stage == "Adding labels" and done == total:
            assert project.images.count() > 100 and project.slots.exists()
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bring(
            project, {"images.jsonl": labels, "rider.jpg": photo((160, 120)), "new.jpg": photo()}, stop_late
        )
    assert (held(project), project.images.get().digest, project.slots.count()) == (before, "", 0)


def test_a_dry_run_reports_what_the_import_then_does(project, cast):
    upload, data = uuid.uuid4(), photo()
    for name, content in (LABELS | {"rider.jpg": data, "twin.jpg": data, "empty.png": b""}).items():
        cast.owner.api.put(f"/api/v1/projects/streets/uploads/{upload}?name={name}", content or b" ")
    preview = cast.owner.send("post", "imports", {"upload": upload, "dry_run": True}).json()["id"]
    run_jobs()
    assert not project.images.exists() and not default_storage.exists(project.file_key("photos"))
    assert "Import these files" in cast.owner.browser.get(f"/p/streets/jobs/{preview}/").text
    cast.owner.browser.post(f"/p/streets/import/{preview}/")
    run_jobs()
    previewed, done = (job.result for job in project.jobs.filter(kind="import").order_by("pk"))
    assert previewed | {"summary": ""} == done | {"summary": ""}
    assert (done["counts"]["objects"], done["counts"]["skipped"], project.images.count()) == (2, 2, 1)


def test_gold_stays_out_of_what_is_read(project):
    with pytest.raises(InputError, match="Gold tasks are"):
        bring(project, LABELS, gold=True)
    files = {
        "images.jsonl": lines(RIDER | {"sentences": [said("A red car", "red car"), "Later"]}),
        "rider.jpg": photo(),
    }
    assert bring(project, files, gold=True).counts["gold tasks"] == project.gold.count() == 1
    record = held(project)["rider.jpg"]
    assert (record.objects, [sentence.graph for sentence in record.sentences]) == ((), [None, None])


def test_records_import_from_python(project):
    record = ImageRecord("a.jpg", sentences=(SentenceRecord("A cat", None),))
    report = import_records(project, [record], sources({"a.jpg": photo()}))
    assert report.counts == {"images": 1, "photos": 1, "sentences": 1}
