import io

import pytest
from openpyxl import Workbook

from scenegraph.errors import InputError
from tests.datasets_support import bring, held, triples

CLEAN = {"a.jpg": ["A man, running", "Crème brûlée"], "12.jpg": ["A cat"]}


def sentences(project):
    return {name: [sentence.text for sentence in record.sentences] for name, record in held(project).items()}


@pytest.mark.parametrize(
    "text",
    [
        'image,sentence\na.jpg,"A man, running"\n12.jpg,A cat\na.jpg,Crème brûlée\n',
        "\ufeffMy photos, 2026;\r\n;\r\nFile Name;CAPTION;Notes\r\n"
        "a.jpg;A man, running;x\r\n;;\r\n\r\n12.0;A cat;\r\na.jpg;Crème brûlée;\r\nTotal;;\r\n",
        "sep=,\nimage, text\na.jpg, A man, running\na.jpg, Crème brûlée\nimage, text\n12.jpg, A cat",
        'Caption 1\tCaption 2\tPhoto\n"A man,\nrunning"\tCrème brûlée\ta.jpg\nA cat\t\t12.jpg\n',
        "a.jpg#0\tA man, running\na.jpg#1\tCrème brûlée\n12.jpg#0\tA cat\n",
        "Bild;Satz\ra.jpg;A man, running\ra.jpg;Crème brûlée\r12.jpg;A cat\r",
    ],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(project, text):
    report = bring(project, {"sentences.csv": text})
    assert (sentences(project), report.skipped) == (CLEAN, [])


def test_a_workbook_reads_the_same(project):
    workbook, out = Workbook(), io.BytesIO()
    for row in [
        ["Survey"],
        [],
        [None, "Image", "Sentence"],
        [None, "a.jpg", "A man, running"],
        [],
        [None, 12, "A cat"],
    ]:
        workbook.active.append(row)
    more = workbook.create_sheet()
    for row in [["image", "sentence"], ["a.jpg", "Crème brûlée"], [None, "Whose is this?"]]:
        more.append(row)
    workbook.save(out)
    report = bring(project, {"survey.xlsx": out.getvalue()})
    assert (sentences(project), report.skipped[0][0]) == (CLEAN, "survey.xlsx, Sheet1, row 3")


def test_a_name_in_merged_cells_belongs_to_each_of_their_rows(project):
    workbook, out = Workbook(), io.BytesIO()
    for row in [["Image", "Sentence"], ["a.jpg", "A man, running"], [None, "Crème brûlée"], [12, "A cat"]]:
        workbook.active.append(row)
    workbook.active.merge_cells("A2:A3")
    workbook.save(out)
    bring(project, {"survey.xlsx": out.getvalue()})
    assert sentences(project) == CLEAN


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("image,sentence\na.jpg,Crème\n".encode("cp1252"), "not UTF-8"),
        ("image,sentence\na.jpg,A cat\n".encode("utf-16"), "not UTF-8"),
        ('image,sentence\na.jpg,"A cat\nb.jpg,A dog\n', "line 2 is never closed"),
        ("image,sentence,by\na.jpg,A cat, asleep,Ann\n", "line 2 has more cells"),
        ("image,licence,url\na.jpg,CC BY,x\n", "needs a header"),
    ],
)
def test_an_ambiguous_sheet_is_refused_with_its_cause(project, content, cause):
    with pytest.raises(InputError, match=cause):
        bring(project, {"sentences.csv": content})
    assert not project.images.exists()


def test_factual_rows_bring_their_graphs(project):
    text = (
        "image_id,region_id,caption,scene_graph\n"
        '7,1,two men ride a bus,"( men , v:ride , bus ) , ( men , is , 2 )"\n'
        "7,2,a wall,( wall\n"
    )
    report = bring(project, {"dev.csv": text})
    ridden, wall = held(project)["7.jpg"].sentences
    assert (triples(ridden.graph), ridden.graph.objects[0].count, wall.graph) == (
        {("man", "ride", "bus")},
        2,
        None,
    )
    assert (report.formats, report.skipped[0][0]) == (["FACTUAL CSV"], "dev.csv, line 3")
