import json
import signal
import stat

import psutil
import pytest
import requests
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.sites import Site, wait_for
from tests.support import photo


def gone(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_first_start_is_private_and_stopping_it_stops_its_workers(tmp_path, how):
    with Site(tmp_path / "é home") as site:
        server = psutil.Process(site.process.pid)
        assert {c.laddr.ip for c in server.net_connections() if c.status == "LISTEN"} == {"127.0.0.1"}
        assert stat.S_IMODE((site.home / "secret.key").stat().st_mode) == 0o600
        assert requests.get(site.setup_link).ok
        assert requests.get(site.url, headers={"Host": "elsewhere.example"}).status_code == 400
        workers = server.children(recursive=True)
        assert len(workers) == 2
        site.stop(how)
    wait_for(lambda: all(map(gone, workers)))


def test_a_busy_port_is_named(site):
    done = site.command("serve", "--port", site.port, check=False)
    assert done.returncode == 1
    assert f"can't listen on 127.0.0.1:{site.port}" in done.stderr


def test_a_chunked_body_arrives_whole(site_admin):
    slug = site_admin.new_project({"a.jpg": photo()})
    response = site_admin.post(f"projects/{slug}/next", data=iter([b'{"kind": ', b'"describe"}']))
    assert response.json()["image"]["name"] == "a.jpg"


def test_a_celery_worker_writes_a_release_whose_download_resumes(site_admin):
    slug = site_admin.new_project({"a.jpg": photo()})
    job = site_admin.finish(site_admin.post(f"projects/{slug}/releases", json={"photos": True}))
    address = f"projects/{slug}/releases/{job['result']['release']}/download"
    rest = site_admin.get(address, headers={"Range": "bytes=100-"})
    assert (rest.status_code, rest.content) == (206, site_admin.get(address).content[100:])


def socket(site, slug, token, **options):
    address = f"ws://127.0.0.1:{site.port}/ws/projects/{slug}/describe"
    return connect(address, additional_headers={"Authorization": f"Bearer {token}"}, proxy=None, **options)


def test_the_socket_scores_typing_and_brings_other_workers_sentences(site, site_admin):
    slug = site_admin.new_project({"a.jpg": photo()})
    worker = site.client(site.command("token", "wendy", "--project", slug, "--role", "worker").stdout.strip())
    mine, theirs = (
        who.post(f"projects/{slug}/next", json={"kind": "describe"}).json() for who in (worker, site_admin)
    )
    with socket(site, slug, worker.token) as live:
        typed = json.dumps({"assignment": mine["id"], "text": "The men ride a horse"})
        live.send(typed)
        assert json.loads(live.recv(30))["sentences"] == []
        assert json.loads(live.recv(30))["ok"]
        site_admin.post(f"assignments/{theirs['id']}/submit", json={"text": "a man riding the horse"})
        assert json.loads(live.recv(30))["sentences"] == ["a man riding the horse"]
        live.send(typed)
        verdict = json.loads(live.recv(30))
        assert (verdict["ok"], verdict["shared"]) == (False, [[4, 7], [8, 12], [15, 20]])
        live.send(json.dumps({"assignment": theirs["id"]}))
        with pytest.raises(ConnectionClosed):
            live.recv(30)


def test_the_socket_refuses_strangers_and_other_sites_pages(site, site_admin):
    slug = site_admin.new_project()
    with pytest.raises(InvalidStatus):
        socket(site, slug, "wrong")
    with pytest.raises(InvalidStatus):
        socket(site, slug, site_admin.token, origin="https://elsewhere.example")


def test_workers_that_start_together_make_the_broker_without_a_warning(site, site_admin):
    site_admin.new_project({"a.jpg": photo()})
    assert " WARNING celery" not in site.log.read_text()
