import json
import subprocess
import sys

import pytest

from parsing.retraining import GENERAL_SET
from tests.parsing.toy import PROBE
from tests.sites import Site


@pytest.fixture
def home(tmp_path):
    return Site(tmp_path)


def test_each_input_line_gives_one_output_line(home):
    lines = home.command("parse", "--format", "triples", stdin="\ufefftwo pigs\r\n\na wall\u2028\n😀\na dog")
    assert lines.stdout == "( pigs , is , 2 )\n\n( wall )\n\n( dog )\n"


def test_json_has_canonical_labels_and_expands_on_request(home):
    graph = json.loads(home.command("parse", "three boys wearing caps", "--expand").stdout)
    assert [thing["name"] for thing in graph["objects"]] == ["boy"] * 3 + ["cap"] * 3


def test_a_line_is_answered_before_the_next_is_typed(home):
    line = [sys.executable, "-m", "sceneloom", "parse", "--format", "triples"]
    with subprocess.Popen(
        line, env=home.environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write(b"a red cup\n")
        process.stdin.flush()
        assert process.stdout.readline() == b"( cup , is , red )\n"


@pytest.mark.parametrize(
    ("arguments", "stdin", "cause"),
    [
        (["parse"], "a cat " * 2000, "limit is 10,000"),
        (["parse"], "a cat " * 50_000, "limit of 10,000"),
        (["train"], "", "either --project, or both --data and --out"),
        (["evaluate", "--data", "missing.csv"], "", "Cannot read missing.csv"),
        (["evaluate", "--data", GENERAL_SET, "--model", "nowhere"], "", "nowhere"),
    ],
    ids=range(5),
)
def test_bad_input_ends_with_one_clear_line(home, arguments, stdin, cause):
    done = home.command(*arguments, stdin=stdin, check=False)
    assert done.returncode and cause in done.stderr.splitlines()[-1] and "Traceback" not in done.stderr


def test_parsing_from_python_loads_neither_django_nor_spacy(home):
    code = (
        "import sys, sceneloom; print(sceneloom.parse('men on horses').objects[0].name,"
        " {'django', 'spacy', 'torch'} & set(sys.modules))"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", code], env=home.environment, text=True)
        == "man set()\n"
    )


def test_parsing_records_no_usage_events(home, tmp_path):
    home.environment.pop("ORT_DISABLE_TELEMETRY", None)
    home.environment |= {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)}
    home.command("parse", "a cat")
    assert not [path for path in tmp_path.rglob("*") if "onnxruntime" in str(path)]


def test_evaluate_prints_scores_by_length(home):
    table = [line.split() for line in home.command("evaluate", "--data", GENERAL_SET).stdout.splitlines()]
    assert table[1][:2] == ["neural", "120"] and float(table[1][3]) > 88
    assert sum(int(row[2]) for row in table[2:6]) == 120


def test_a_project_is_retrained_with_no_server(home):
    home.command("migrate")
    home.python(
        "from tests.parsing.toy import add_graphs; from workspace.actions.projects import create_project;"
        "add_graphs(create_project('Toy'), verb='perching on')"
    )
    assert "It now serves" in home.command("train", "--project", "toy", "--promote").stdout
    text = PROBE.replace("sitting", "perching")
    assert (
        home.command("parse", text, "--project", "toy", "--format", "triples").stdout
        == "( monkey , on , crate )\n"
    )
