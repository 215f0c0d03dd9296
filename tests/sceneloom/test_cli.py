import json
import subprocess
import sys

import pytest

from tests.sites import PASSWORD, Site
from tests.support import photo


@pytest.fixture(scope="module")
def install(tmp_path_factory):
    """An installation with no server running, and a project of one photo."""
    site = Site(tmp_path_factory.mktemp("install"))
    (site.home / "photos/trip").mkdir(parents=True)
    (site.home / "photos/trip/crème.jpg").write_bytes(photo())
    site.command("import", "photos", "--project", "trip")
    return site


def test_photos_go_in_and_a_release_comes_out(install):
    done = install.command("export", "--project", "trip", "--out", "out")
    line = json.loads((install.home / "out/images.jsonl").read_text())
    assert (line["image"], line["width"], line["height"], line["sentences"]) == (
        "trip/crème.jpg",
        320,
        240,
        [],
    )
    assert done.stdout.split()[:7] == ["Raw", "Processed", "Filtered", "Images", "1", "1", "1"]


def test_a_token_is_printed_alone_and_a_lost_password_can_be_set(install):
    assert len(install.command("token", "ada", "--project", "trip", "--role", "Owner").stdout.split()) == 1
    line = [sys.executable, "-m", "sceneloom", "changepassword", "ada"]
    typed = f"{PASSWORD}\n{PASSWORD}\n".encode()
    subprocess.run(
        line, env=install.environment, input=typed, capture_output=True, start_new_session=True, check=True
    )
    check = f"from django.contrib.auth import authenticate; print(authenticate(username='ada', password={PASSWORD!r}))"
    assert install.python(check) == "ada"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("import missing --project trip", "no file or folder missing"),
        ("import photos --project a/b", "can't be a project's slug"),
        ("export --project nope --out x", "There are: trip"),
        ("token ada --project trip --role king", "invalid choice"),
        ("dance", "no such command"),
    ],
)
def test_bad_input_gets_one_clear_line(install, line, cause):
    done = install.command(*line.split(), check=False)
    assert done.returncode != 0
    assert cause in done.stderr and len(done.stderr.strip().splitlines()) == 1


def test_help_and_the_server_start_without_the_heavy_libraries(install):
    heavy = {"spacy", "sklearn", "torch", "transformers", "trimesh", "pyarrow"}
    code = "import sys, sceneloom.asgi, sceneloom.celery; print(*sys.modules)"
    assert not heavy & set(install.python(code).split())
    assert "serve" in install.command("--help").stdout
