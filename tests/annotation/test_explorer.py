import pytest

from annotation.actions.releases import ReleaseOptions, make_release
from annotation.label_index import delete_index
from annotation.queries.graphs import changed_since
from scenegraph.progress import silent
from scenegraph.spelling import likely_duplicates
from tests.datasets_support import RIDER, bring, held, lines, said
from tests.support import photo

SOFAS = [
    said("A cat on a sofa", "cat", "sofa", relation="on"),
    said("A grey cat", "grey cat"),
    said("The cat", "cat"),
]
COUCHES = [said("Cats on a couch", "cats", "couch", relation="on"), said("A red couch", "red couch")]


@pytest.fixture(autouse=True)
def labelled(project):
    records = [
        RIDER | {"split": "test"},
        {"image": "sofa.jpg", "split": "train", "sentences": SOFAS},
        {"image": "couch.jpg", "split": "train", "sentences": [*COUCHES, "Cosy"]},
        {"image": "bare.jpg", "split": "val"},
    ]
    bring(project, {"images.jsonl": lines(*records), "couch.jpg": photo()})


def found(cast, **filters):
    return {
        image["record"]["image"][:-4]
        for image in cast.researcher.send("get", "images", filters).json()["results"]
    }


def uses(cast, kind="object"):
    return {
        row["label"]: row["uses"]
        for row in cast.researcher.send("get", "vocabulary", {"kind": kind}).json()["results"]
    }


def merge(cast, label, target, kind="object"):
    return cast.owner.send("post", "aliases", {"kind": kind, "label": label, "target": target})


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        ({"object": "The Cats"}, {"sofa", "couch"}),
        ({"object": "cat", "attribute": "red", "relation": "is on"}, {"couch"}),
        ({"relation": "rides", "split": "test"}, {"rider"}),
        ({"status": "ungrounded"}, {"couch"}),
        ({"status": "undescribed"}, {"rider", "bare"}),
        ({"status": "no-photo", "name": "OFA"}, {"sofa"}),
        ({"object": '" OR cat*'}, set()),
    ],
)
def test_filters_find_the_same_images_on_the_page_and_in_the_api(cast, filters, names):
    page = cast.researcher.browser.get("/p/streets/images/", filters)
    assert found(cast, **filters) == {image.name[:-4] for image, _ in page.context["records"]} == names


def test_counts_follow_submits_and_deletions_and_survive_the_cache(project, cast):
    assert uses(cast) == {"cat": 4, "couch": 2, "horse": 1, "man": 1, "sofa": 1}
    cast.worker.ground()
    cast.owner.send("delete", f"images/{project.images.get(name='sofa.jpg').pk}")
    assert uses(cast) == {"couch": 2, "horse": 2, "man": 2, "cat": 1}
    assert found(cast, object="horse", status="grounded") == {"couch"}
    delete_index(project)
    assert uses(cast) == {"couch": 2, "horse": 2, "man": 2, "cat": 1}


def test_a_merge_reaches_graphs_and_search_and_can_be_undone(project, cast):
    before = held(project)
    project.refresh_from_db()
    alias = merge(cast, "Sofas", "couch").json()
    [change] = changed_since(project, project.revision)
    assert {thing.name for thing in change.record.objects} == {"cat", "couch"}
    assert (uses(cast)["couch"], found(cast, object="sofa")) == (3, {"sofa", "couch"})
    merge(cast, "couch", "seat")
    assert uses(cast)["seat"] == 3
    assert [
        merge(cast, *pair).status_code
        for pair in [("seat", "sofa"), ("sofa", "bed"), ("cat", "cats"), ("", "x")]
    ] == [422] * 4
    cast.owner.send("delete", f"aliases/{alias['id']}")
    assert (uses(cast)["sofa"], uses(cast)["seat"]) == (1, 2)
    cast.owner.browser.post(f"/p/streets/images/vocabulary/{project.aliases.get().pk}/undo/")
    assert held(project) == before


def test_a_worker_can_submit_a_label_that_was_merged_meanwhile(project, cast):
    task = cast.worker.next("ground")
    merge(cast, "sofa", "couch")
    assert (
        cast.worker.submit(task, graph={"objects": [{"name": "Sofa", "box": [200, 100, 50, 50]}]}).status_code
        == 200
    )
    assert project.assignments.get().graph.objects[0].name == "Sofa"
    assert uses(cast)["couch"] == 4


def test_proposals_name_misspellings_and_spare_real_words(cast):
    counts = {
        "horse": 90,
        "giraffe": 80,
        "gray": 70,
        "t-shirt": 60,
        "house": 9,
        "girafe": 4,
        "tshirt": 3,
        "grey": 2,
    }
    assert [proposal[:2] for proposal in likely_duplicates(counts, nouns=False)] == [
        ("girafe", "giraffe"),
        ("tshirt", "t-shirt"),
        ("grey", "gray"),
    ]
    [proposal] = cast.owner.send("get", "vocabulary/duplicates").json()
    assert (proposal["label"], proposal["target"]) == ("sofa", "couch")


@pytest.mark.parametrize("min_count", [1, 2, 3, 5])
def test_the_slider_says_what_a_release_then_keeps(project, cast, min_count):
    step = cast.researcher.send("get", "vocabulary/kept").json()["steps"][min_count - 1]
    totals = make_release(project, ReleaseOptions(min_count), silent).facts["totals"]
    assert (step["min_count"], step["images"], step["grounded_sentences"]) == (
        min_count,
        totals["images"],
        totals["grounded sentences"],
    )


def test_each_further_sentence_is_credited_with_its_new_facts_only(cast):
    gains = cast.researcher.send("get", "gains").json()
    assert [(gain["images"], gain["new_facts"]) for gain in gains] == [(2, 3), (2, 1), (1, 0)]


def test_labels_stay_text_on_every_page(project, cast):
    bring(
        project,
        {
            "images.jsonl": lines(
                {"image": "<i>.jpg", "sentences": [said("<i>a</i>", "<i>", "</script><i>", relation="<i>")]}
            )
        },
    )
    for path in (
        "",
        "charts/",
        "vocabulary/",
        "vocabulary/duplicates/",
        f"{project.images.latest('pk').pk}/",
    ):
        page = cast.owner.browser.get(f"/p/streets/images/{path}")
        assert page.status_code == 200 and "<i>" not in page.text
