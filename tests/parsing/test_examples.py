import json

import pytest

from parsing.examples import Example, hold_out_long, read_examples
from scenegraph.errors import InputError
from scenegraph.graph import SceneGraph
from scenegraph.triples import from_triples


@pytest.mark.parametrize(
    "content",
    [
        'caption,scene_graph\na red cup,"( cup , is , red )"\n',
        '\ufeffScene_Graph, Caption \r\n"( cup , is , red )",a red cup\r\n,\r\n\r\n',
    ],
)
def test_a_csv_file_is_read_however_it_was_saved(tmp_path, content):
    (tmp_path / "a.CSV").write_bytes(content.encode())
    [example] = read_examples(tmp_path / "a.CSV")
    assert example[:2] == ("a red cup", from_triples("( cup , is , red )"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"caption;scene_graph\n", "must name the columns"),
        (b"caption,scene_graph\na cup,( cup )\na mug,( mug\n", "line 3"),
        (b"caption,scene_graph\na red cup,( cup , is , red )\n", "line 2"),
        (b"caption,scene_graph\n", "no sentences with graphs"),
        (b"\xff\xfe", "Cannot read"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_examples(tmp_path / "a.csv")


def test_a_release_gives_its_grounded_sentences(tmp_path):
    sentences = [{"text": "a cup", "graph": {"objects": [{"name": "cup"}]}}, {"text": "a mug", "graph": None}]
    (tmp_path / "images.jsonl").write_text(json.dumps({"image": "a.jpg", "sentences": sentences}))
    assert read_examples(tmp_path) == [Example("a cup", from_triples("( cup )"), "a.jpg")]


def test_held_out_sentences_leave_training_with_their_repeats_whatever_the_order():
    examples = [Example(f"{'word ' * (n % 20)}{n}", SceneGraph()) for n in range(1000)] * 2
    training, held = hold_out_long(examples)
    assert len(held) == 300 and all(len(example.text.split()) >= 10 for example in held)
    assert len(training) == 1400 and not set(training) & set(held)
    assert hold_out_long(examples[::-1])[1] == held
