"""Each format's files as their own tools write them, through the whole import."""

from pathlib import Path

import pytest

from scenegraph.errors import InputError
from tests.datasets_support import boxes, bring, held, lines, triples
from tests.support import photo


def vg_object(number, name, x=10, **more):
    return {"object_id": number, "names": [name], "x": x, "y": 20, "w": 30, "h": 40, "synsets": [], **more}


MAN, HORSE, TWIN = vg_object(1, "man"), vg_object(2, "horse", 50), vg_object(3, "man")
RIDES = {"relationship_id": 9, "predicate": "RIDES", "subject_id": 1, "object_id": 2}
REGION = {"region_id": 5, "phrase": "a man rides ", "x": 0, "y": 0, "width": 90, "height": 70}
ONE_NAME = {key: value for key, value in MAN.items() if key != "names"} | {"name": "man"}
VISUAL_GENOME = {
    "image_data.json": [
        {
            "image_id": 7,
            "url": "https://example.org/VG_100K/7.jpg",
            "width": 200,
            "height": 100,
            "coco_id": None,
        }
    ],
    "objects.json": [{"image_id": 7, "objects": [MAN, HORSE, TWIN]}],
    "attributes.json": [{"image_id": 7, "attributes": [MAN, HORSE | {"attributes": ["brown"]}]}],
    "relationships.json": [
        {"image_id": 7, "relationships": [{"predicate": "RIDES", "subject": ONE_NAME, "object": HORSE}]}
    ],
    "region_descriptions.json": [{"id": 7, "regions": [REGION, REGION | {"x": 9}]}],
    "region_graphs.json": [
        {
            "image_id": 7,
            "regions": [
                REGION | {"x": 9, "objects": [], "relationships": []},
                REGION | {"objects": [ONE_NAME, HORSE], "relationships": [RIDES]},
            ],
        }
    ],
}


@pytest.mark.parametrize("order", [None, list, reversed])
def test_visual_genome_files_add_up_together_or_one_by_one(project, order):
    for files in [{name: VISUAL_GENOME[name]} for name in order(VISUAL_GENOME)] if order else [VISUAL_GENOME]:
        bring(project, files)
    [record] = held(project).values()
    assert (record.image, record.width, record.height) == ("7.jpg", 200, 100)
    assert sorted((thing.name, thing.attributes) for thing in record.objects) == [
        ("horse", ("brown",)),
        ("man", ()),
        ("man", ()),
    ]
    assert (len(record.relations), triples(record)) == (1, {("man", "ride", "horse")})
    assert {s.region[0]: s.graph and triples(s.graph) for s in record.sentences} == {
        0: {("man", "ride", "horse")},
        9: None,
    }


def test_visual_genome_faults_are_corrected_kept_or_named(project):
    links = [RIDES, RIDES, RIDES | {"object_id": 99}, RIDES | {"object_id": 1, "predicate": "near"}]
    entry = {"image_id": 7, "objects": [MAN, HORSE | {"w": 0}, vg_object(4, "")], "relationships": links}
    report = bring(project, {"scene_graphs.json": [entry, {"objects": [MAN]}]})
    record = held(project)["7.jpg"]
    assert boxes(record) == [("man", (10, 20, 30, 40)), ("horse", None)]
    assert triples(record) == {("man", "ride", "horse"), ("man", "near", "man")}
    reasons = " ".join(reason for _, reason in report.skipped)
    assert report.counts["skipped"] == 3
    assert "object 99, which is missing" in reasons and "no name" in reasons and "no image_id" in reasons
    assert (
        report.remarks["objects related to themselves, kept"]
        == report.remarks["relations stated twice, kept once"]
        == 1
    )


def test_the_first_version_of_visual_genome_has_no_object_ids(project):
    man, horse = (
        {"name": name, "x": x, "y": 20, "w": 30, "h": 40} for name, x in [("man", 10), ("horse", 50)]
    )
    files = {
        "objects.json": [{"id": 7, "objects": [man | {"id": 1}, horse | {"id": 2}]}],
        "relationships.json": [
            {"id": 7, "relationships": [{"id": 1, "predicate": "on", "subject": man, "object": horse}]}
        ],
    }
    bring(project, files)
    record = held(project)["7.jpg"]
    assert (len(record.objects), triples(record)) == (2, {("man", "on", "horse")})


def test_gqa_has_its_relations_inside_its_objects(project):
    place = {"x": 1, "y": 2, "w": 3, "h": 400}
    objects = {
        "11": place | {"name": "cup", "attributes": ["red"], "relations": [{"name": "on", "object": "12"}]},
        "12": place | {"name": "table", "attributes": [], "relations": []},
    }
    report = bring(project, {"val.json": {"n1": {"width": 50, "height": 60, "objects": objects}}})
    record = held(project)["n1.jpg"]
    assert (report.formats, triples(record), record.objects[0].box) == (
        ["GQA"],
        {("cup", "on", "table")},
        (1, 2, 3, 58),
    )
    assert report.remarks["boxes that overshot the image, clipped"] == 1


def test_coco_boxes_and_captions_meet_on_one_image(project):
    images = [{"id": 1, "file_name": "a.jpg", "width": 99, "height": 99}, {"id": 2, "file_name": "bare.jpg"}]
    same = {"id": 0, "image_id": 1, "category_id": 3, "bbox": [1, 2, 3, 4]}
    annotations = [
        same,
        same
        | {"iscrowd": 1, "attributes": {"occluded": True, "colour": "red", "parked": True, "open": False}},
        {"id": 2, "image_id": 1, "category_id": 3, "segmentation": [[10, 10, 30, 15, 20, 40]]},
        same | {"image_id": 8},
    ]
    captions = [{"id": n, "image_id": 1, "caption": "Cars.\n"} for n in (1, 2)]
    files = {
        "instances.json": {
            "annotations": annotations,
            "images": images,
            "categories": [{"id": 3, "name": "car"}],
        },
        "captions.json": {"images": images, "annotations": captions},
    }
    report = bring(project, files)
    records = held(project)
    assert [(thing.box, thing.count, thing.attributes) for thing in records["a.jpg"].objects] == [
        ((1, 2, 3, 4), 1, ()),
        ((1, 2, 3, 4), None, ("red", "parked")),
        ((10, 10, 20, 30), 1, ()),
    ]
    assert [sentence.text for sentence in records["a.jpg"].sentences] == ["Cars.", "Cars."]
    assert "bare.jpg" in records and "image 8" in report.skipped[0][1]


def voc(name, size=(320, 240)):
    box = "<bndbox><xmin>{}</xmin><ymin>20</ymin><xmax>110.5</xmax><ymax>220</ymax></bndbox>".format
    return (
        f"<annotation><filename>{name}</filename><size><width>{size[0]}</width><height>{size[1]}</height></size>"
        f"<object><part><name>hand</name>{box(99)}</part><name>person</name>{box(10)}</object></annotation>"
    )


def test_voc_reads_objects_and_not_their_parts(project):
    files = {
        "Annotations/a.xml": voc("a.jpg", (0, 0)),
        "Annotations/copy.xml": voc("a.jpg"),
        "Annotations/cut.xml": voc("cut.jpg")[:90],
    }
    report = bring(project, files | {"JPEGImages/a.jpg": photo(), "SegmentationClass/a.png": photo()})
    assert {name: boxes(record) for name, record in held(project).items()} == {
        name: [("person", (10, 20, 100.5, 200))] for name in ("a.jpg", "copy.jpg")
    }
    assert [name for name, _ in report.skipped] == ["Annotations/cut.xml"]
    assert report.counts["photos"] == 1


@pytest.mark.parametrize(
    "files",
    [
        {f"VOC/Annotations/{name}.xml": voc(f"{name}.jpg") for name in "ab"}
        | {
            f"VOC/ImageSets/Main/{name}.txt": ids
            for name, ids in [("test", "a"), ("val", "b\n"), ("cat_val", "b -1")]
        }
        | {"VOC/ImageSets/Layout/train.txt": "a", "VOC/ImageSets/Main/trainval.txt": "b"},
        {f"obj/{name}.txt": "0 0.5 0.5 0.1 0.1" for name in "ab"}
        | {"test.txt": "data/obj/a.jpg\r\n", "valid.txt": "C:\\data\\obj\\b.png"},
    ],
    ids=["voc", "darknet"],
)
def test_lists_of_images_give_their_splits(project, files):
    report = bring(project, files)
    assert ([record.split for record in held(project).values()], report.skipped) == (["test", "val"], [])


def test_xml_entities_are_not_expanded(project):
    with pytest.raises(InputError, match="Entities"):
        bring(
            project,
            {"a.xml": '<!DOCTYPE a [<!ENTITY e "x">]><annotation><filename>&e;</filename></annotation>'},
        )


@pytest.mark.parametrize(
    "classes",
    [
        {"obj.names": "cat\r\nno\r\n"},
        {"data.yaml": "names: [cat, no]"},
        {"data.yaml": "names:\n  1: no\n  0: cat"},
    ],
)
def test_yolo_takes_its_sizes_from_the_photos(project, classes):
    labels = {
        "labels/train/a.txt": "0 0.5 0.5 0.5 0.25\n1 0.1 0.1 0.3 0.1 0.2 0.5\n0 160 120 9 9\n",
        "labels/val/b.txt": "",
    }
    report = bring(project, classes | labels | {"images/train/a.PNG": photo(), "images/val/b.jpg": photo()})
    records = held(project)
    assert boxes(records["a.PNG"]) == [("cat", (80, 90, 160, 60)), ("no", (32, 24, 64, 96))]
    assert [(record.split, record.size_assumed) for record in records.values()] == [
        ("train", False),
        ("val", False),
    ]
    assert [name for name, _ in report.skipped] == ["labels/train/a.txt, line 3"]


CVAT = """<annotations><meta><task><original_size><width>90</width><height>90</height></original_size></task></meta>
      <image name="a.jpg" width="200" height="200" subset="Validation">
        <box label="car" xtl="50" ytl="90" xbr="150" ybr="110" rotation="90">
          <attribute name="colour">red</attribute></box>
        <polygon label="pond" points="1,2;11,4;5,22"/><ellipse label="ball" cx="20" cy="30" rx="5" ry="10"/>
        <tag label="day"/>
      </image>
      <track label="bus"><box frame="3" outside="0" xtl="1" ytl="1" xbr="5" ybr="5"/>
        <box frame="4" outside="1" xtl="1" ytl="1" xbr="5" ybr="5"/></track></annotations>"""


def test_cvat_shapes_become_the_boxes_around_them(project):
    bring(project, {"annotations.xml": CVAT})
    still, frame = held(project).values()
    assert boxes(still) == [("car", (90, 50, 20, 100)), ("pond", (1, 2, 10, 20)), ("ball", (15, 20, 10, 20))]
    assert (still.split, still.objects[0].attributes) == ("val", ("red",))
    assert (frame.image, frame.width, boxes(frame)) == ("frame_000003.png", 90, [("bus", (1, 1, 4, 4))])


def test_label_studio_keeps_relations_and_per_region_text(project):
    """Label Studio 1.23.2 exported this file."""
    report = bring(project, {"export.json": Path(__file__).with_name("label_studio.json").read_bytes()})
    record = held(project)["scene.jpg"]
    assert [(thing.name, thing.attributes, thing.box) for thing in record.objects] == [
        ("man", (), (64, 96, 160, 192)),
        ("shirt", ("red",), (192, 96, 160, 192)),
        ("horse", ("brown",), (320, 96, 160, 192)),
    ]
    expected = {
        ("man", "in", "shirt"),
        ("man", "ride", "horse"),
        ("shirt", "near", "horse"),
        ("horse", "near", "shirt"),
    }
    assert triples(record) == triples(record.sentences[0].graph) == expected
    assert report.remarks["cancelled annotations, not kept"] == 1


def test_label_studio_uploads_of_one_name_stay_apart(project):
    region = {"x": 50, "y": 0, "width": 10, "height": 20, "rotation": 90, "rectanglelabels": ["kite"]}
    size = {"original_width": 200, "original_height": 100}
    tasks = [
        {"annotation_id": 1, "image": f"/data/upload/1/{prefix}-p.jpg", "label": [region | size]}
        for prefix in ("0" * 8, "f" * 8)
    ]
    bring(project, {"min.json": tasks})
    assert {name: boxes(record) for name, record in held(project).items()} == {
        name: [("kite", (80, 0, 20, 20))] for name in ("p.jpg", "ffffffff-p.jpg")
    }


def test_label_studio_addresses_that_differ_only_in_their_queries_stay_apart(project):
    label = [{"x": 0, "y": 0, "width": 10, "height": 10, "original_width": 200, "original_height": 100}]
    bring(project, {"min.json": [{"id": n, "image": f"/photo?id={n}", "label": label} for n in (1, 2)]})
    assert list(held(project)) == ["task-1.jpg", "task-2.jpg"]


def test_an_imagefolder_of_captions_imports(project):
    bring(
        project,
        {"train/metadata.jsonl": lines({"file_name": "a.jpg", "text": "A cat."}), "train/a.jpg": photo()},
    )
    assert [(record.width, record.sentences[0].text) for record in held(project).values()] == [
        (320, "A cat.")
    ]


def test_a_chosen_format_leaves_the_others_alone(project):
    files = {"a.xml": voc("a.jpg"), "images.jsonl": lines({"image": "b.jpg"})}
    report = bring(project, files, format="Pascal_VOC")
    assert (list(held(project)), report.skipped[0][0]) == (["a.jpg"], "images.jsonl")
    with pytest.raises(InputError, match="found: Pascal VOC and Sceneloom"):
        bring(project, files, format="coco")
