import hashlib
import json
import os
import signal
import subprocess
from pathlib import Path

import psutil
import pytest

from tests.faults.rush import Rush
from tests.services import Postgres, Redis
from tests.sites import Site, wait_for
from tests.support import photo

THINGS = "man dog cat bus tree kite lamp boat bird vase".split()


def labels(count):
    """A dataset whose every image has one grounded sentence."""
    lines = []
    for n in range(count):
        first, second = THINGS[n % 10], THINGS[(n // 10 + 1 + n) % 10]
        objects = [{"name": first, "box": [1, 1, 9, 9]}, {"name": second, "box": [20, 1, 9, 9]}]
        graph = {"objects": objects, "relations": [{"subject": 0, "predicate": "beside", "object": 1}]}
        lines.append(
            json.dumps(
                {"image": f"{n}.jpg", "sentences": [{"text": f"a {first} near a {second}", "graph": graph}]}
            )
        )
    return "\n".join(lines).encode()


@pytest.fixture(scope="module")
def fragile(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("fragile")) as site:
        yield site, site.admin()


def test_killing_the_web_process_loses_no_acknowledged_submit(fragile):
    site, admin = fragile
    with Rush(site, admin) as rush:
        for _ in range(2):
            site.stop(signal.SIGKILL)
            site.start()
            rush.goes_on()
    assert rush.failures.keys() == {"unreachable"}
    rush.assert_nothing_lost_or_doubled()


def finish_after_a_kill(site, admin, started, queue):
    """Kill the job's worker in the middle of it, and wait for the job to end."""
    [worker] = wait_for(
        lambda: [p for p in psutil.Process(site.process.pid).children() if f"--queue={queue}" in p.cmdline()]
    )
    address = started.headers["Location"]
    wait_for(
        lambda: (
            (job := admin.get(address).json())["state"] != "queued" and (job["stage"] or job["finished_at"])
        )
    )
    worker.kill()
    assert admin.get(address).json()["state"] == "running", "the job ended before it could be interrupted"
    job = admin.finish(started)
    assert job["state"] == "done", job
    return job


def test_jobs_finish_whole_when_their_worker_is_killed(fragile):
    site, admin = fragile
    slug, count = admin.new_project(), 30_000
    with Rush(site, admin, workers=2) as rush:
        finish_after_a_kill(site, admin, admin.start_import(slug, {"images.jsonl": labels(count)}), "quick")
        finish_after_a_kill(site, admin, admin.post(f"projects/{slug}/releases"), "quick")
        rush.goes_on()
    [release] = admin.get(f"projects/{slug}/releases").json()["results"]
    assert (release["statistics"]["raw"]["images"], release["statistics"]["raw"]["sentences"]) == (
        count,
        count,
    )
    assert (
        hashlib.sha256(admin.get(f"projects/{slug}/releases/1/download").content).hexdigest()
        == release["sha256"]
    )
    assert not rush.failures
    rush.assert_nothing_lost_or_doubled()


def test_training_whose_worker_is_killed_gives_one_whole_model_that_waits_for_promotion(fragile):
    site, admin = fragile
    slug = admin.new_project({"images.jsonl": labels(3000)})
    address = f"projects/{slug}/models/parser"
    finish_after_a_kill(site, admin, admin.post(address, json={}), "long")
    model = admin.get(address).json()
    assert (model["serving"], len(model["versions"])) == ("parser-shipped", 1)
    assert admin.put(f"{address}/1/promotion").json()["serving"] == "parser-v1"
    assert "cat" in site.command("parse", "a dog near a cat", "--project", slug).stdout


def test_work_goes_on_through_restarts_of_redis_and_postgresql(tmp_path):
    with (
        Postgres() as postgres,
        Redis() as redis,
        Site(tmp_path, DATABASE_URL=postgres.url, REDIS_URL=redis.url) as site,
    ):
        admin = site.admin()
        with Rush(site, admin) as rush:
            redis.stop()
            started = admin.post(f"projects/{rush.slug}/releases")
            rush.goes_on()
            assert not rush.failures
            redis.start()
            assert admin.finish(started)["state"] == "done"

            postgres.stop()
            wait_for(lambda: rush.failures)
            assert admin.get("/readyz").status_code == 503
            postgres.start()
            rush.goes_on()
            assert admin.finish(admin.post(f"projects/{rush.slug}/releases"))["state"] == "done"
        assert rush.failures.keys() == {503}
        rush.assert_nothing_lost_or_doubled()


@pytest.fixture
def small_disk(tmp_path):
    if (
        os.geteuid()
        or subprocess.run(["mount", "-t", "tmpfs", "-o", "size=48m", "none", tmp_path]).returncode
    ):
        pytest.skip("filling a disk takes the right to mount a small one")
    yield tmp_path
    subprocess.run(["umount", "--lazy", tmp_path], check=True)


def test_a_full_disk_refuses_work_plainly_and_loses_none(small_disk):
    with Site(small_disk) as site:
        admin = site.admin()
        with Rush(site, admin) as rush:
            filler = Path(small_disk, "filler")
            with pytest.raises(OSError, match="No space"):
                filler.write_bytes(bytes(48 * 2**20))
            upload = admin.put(
                f"projects/{rush.slug}/uploads/{'0' * 8}-0000-4000-8000-{'0' * 12}?name=a.jpg", data=photo()
            )
            assert upload.status_code == 503 and "disk" in upload.json()["detail"]
            wait_for(lambda: rush.failures)
            filler.unlink()
            rush.goes_on()
        assert rush.failures.keys() == {503}
        rush.assert_nothing_lost_or_doubled()
        assert admin.finish(admin.post(f"projects/{rush.slug}/releases"))["state"] == "done"
