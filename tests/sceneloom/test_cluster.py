import json
import os
import subprocess
import zipfile
from io import BytesIO
from pathlib import Path

import pytest
import requests
from websockets.sync.client import connect

from tests.services import cluster, program
from tests.support import photo


@pytest.fixture(scope="module")
def webs(tmp_path_factory):
    with cluster(tmp_path_factory.mktemp("cluster")) as (first, second, *_):
        yield first, second


def test_two_web_processes_share_photos_jobs_and_live_sentences(webs):
    first, second = webs
    admin = first.admin()
    slug = admin.new_project({"a.jpg": (data := photo())})
    worker = second.client(
        second.command("token", "wendy", "--project", slug, "--role", "worker").stdout.strip()
    )
    mine, theirs = (
        who.post(f"projects/{slug}/next", json={"kind": "describe"}).json() for who in (worker, admin)
    )

    redirect = worker.get(mine["image"]["url"], allow_redirects=False)
    assert requests.get(redirect.headers["Location"]).content == data
    assert requests.get(redirect.headers["Location"].partition("?")[0]).status_code == 403
    assert redirect.headers["Location"].split("/")[2] in redirect.headers["Content-Security-Policy"]

    address = f"ws://127.0.0.1:{second.port}/ws/projects/{slug}/describe"
    with connect(address, additional_headers={"Authorization": f"Bearer {worker.token}"}, proxy=None) as live:
        live.send(json.dumps({"assignment": mine["id"]}))
        assert [json.loads(live.recv(30))["type"] for _ in range(2)] == ["sentences", "verdict"]
        admin.post(f"assignments/{theirs['id']}/submit", json={"text": "a red bus"})
        assert json.loads(live.recv(30))["sentences"] == ["a red bus"]

    assert admin.finish(admin.post(f"projects/{slug}/releases", json={"photos": True}))["state"] == "done"
    packed = second.client(admin.token).get(f"projects/{slug}/releases/1/download")
    assert zipfile.ZipFile(BytesIO(packed.content)).read("images/a.jpg") == data
    assert f"{slug}-v1.zip" in packed.headers["Content-Disposition"]
    assert not (first.home / "files").exists()


def test_a_rate_limit_counts_across_processes(webs):
    statuses = [requests.get(f"{webs[n % 2].url}/join/guess/").status_code for n in range(21)]
    assert statuses == [404] * 20 + [429]


def test_a_cluster_can_be_checked_and_backed_up(webs, tmp_path):
    webs[0].admin().new_project({"a.jpg": photo()})
    assert "S3 bucket sceneloom" in webs[0].command("doctor").stdout
    webs[1].command("backup", tmp_path / "all.zip")
    assert any(name.endswith("-thumb.jpg") for name in zipfile.ZipFile(tmp_path / "all.zip").namelist())


def test_the_compose_file_is_valid():
    names = "DOMAIN SCENELOOM_SECRET_KEY POSTGRES_PASSWORD SCENELOOM_S3_BUCKET AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY"
    path = Path(__file__).parents[2] / "platform/deploy/compose.yaml"
    line = [program("docker-compose"), "--file", path, "config", "--format", "json"]
    done = subprocess.run(
        line, env=os.environ | dict.fromkeys(names.split(), "x"), capture_output=True, check=True
    )
    services = json.loads(done.stdout)["services"]
    assert [name for name, service in services.items() if "ports" in service] == ["proxy"]
