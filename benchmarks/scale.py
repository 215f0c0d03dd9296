"""Import, export and the explorer at Visual Genome's size, with workers submitting all the while.

    python -m benchmarks.scale --sample scene_graphs.json [--images 10800 108000]

The sample is Visual Genome's scene_graphs.json, or its first entries. Images are drawn from it, with their
boxes moved and a share of their labels made rare, so that the vocabulary grows as the real one does.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from itertools import count, islice
from pathlib import Path

import ijson
import msgspec
import psutil
import requests

from benchmarks.tables import print_table
from benchmarks.workload import prepare_project, sentence
from tests.sites import PASSWORD, Site

OBJECTS_PER_IMAGE = 3_800_000 / 108_000
RARE_SHARE = 0.04
WORKERS = 8
PAUSE = 1.0  # Between a worker's tasks, in seconds.
PAGES = [
    "images/",
    "images/?page=last",
    "images/?object=man",
    "images/?object=man&attribute=white&relation=on&split=train&status=no-photo&page=20",
    "images/?object=unicorn",
    "images/?status=undescribed",
    "images/?name=777",
    "images/{image}/",
    "images/charts/",
    "images/vocabulary/",
    "images/vocabulary/?kind=attribute&page=40",
    "images/vocabulary/?containing=sign",
    "images/vocabulary/duplicates/",
    "/api/v1/projects/big/vocabulary/kept",
]


def generate(sample, images, path):
    rng, ids = random.Random(0), count(1)
    with sample.open("rb") as file:
        entries = list(islice(ijson.items(file, "item"), 1000))
    share = OBJECTS_PER_IMAGE / statistics.mean(len(entry["objects"]) for entry in entries)

    def varied(label):
        return f"{label} {''.join(rng.choices('aeiklmnorst', k=3))}" if rng.random() < RARE_SHARE else label

    with path.open("wb") as out:
        for image_id in range(1, images + 1):
            entry = rng.choice(entries)
            kept = {thing["object_id"]: next(ids) for thing in entry["objects"] if rng.random() < share}
            objects = [
                thing
                | {"object_id": kept[thing["object_id"]], "x": thing["x"] + rng.randrange(9)}
                | {
                    "names": [varied(thing["names"][0])],
                    "attributes": list(map(varied, thing.get("attributes", ()))),
                }
                for thing in entry["objects"]
                if thing["object_id"] in kept
            ]
            links = [
                link
                | {
                    "subject_id": kept[link["subject_id"]],
                    "object_id": kept[link["object_id"]],
                    "predicate": varied(link["predicate"]),
                }
                for link in entry["relationships"]
                if link["subject_id"] in kept and link["object_id"] in kept
            ]
            line = {"image_id": image_id, "objects": objects, "relationships": links}
            out.write((b"[" if image_id == 1 else b",") + msgspec.json.encode(line))
        out.write(b"]")


@contextmanager
def working(site, workers):
    """Gives the seconds that each next-and-submit takes meanwhile, and the errors."""
    seconds, errors, stop = [], [], threading.Event()

    def work(headers):
        api, rng = site.client(""), random.Random(f"{headers}{time.time()}")
        api.headers.update(headers)
        while not stop.wait(PAUSE * rng.uniform(0.5, 1.5)):
            start = time.monotonic()
            answer = api.post("projects/load/next", json={"kind": "describe"})
            if answer.status_code == 200:
                answer = api.post(f"assignments/{answer.json()['id']}/submit", json={"text": sentence(rng)})
            seconds.append(time.monotonic() - start)
            if answer.status_code not in (200, 422):
                errors.append(answer.status_code)

    threads = [threading.Thread(target=work, args=[headers]) for headers in workers]
    for thread in threads:
        thread.start()
    try:
        yield seconds, errors
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def measure(site, workers, *arguments):
    """A command's CPU and memory, and how long workers waited meanwhile, as cells of the table."""
    print(*arguments[:3], file=sys.stderr)
    with working(site, workers) as (seconds, errors):
        line = [sys.executable, "-m", "sceneloom", *map(str, arguments), "--project", "big"]
        process = subprocess.Popen(
            line, env=site.environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        )
        said = process.stdout.read().splitlines()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, said
    cells = {
        "CPU": f"{usage.ru_utime + usage.ru_stime:.1f} s",
        "Memory": f"{usage.ru_maxrss >> 10} MB",
        "Workers' tasks": f"{len(seconds):,}",
        "Median": f"{1000 * statistics.median(seconds):.0f} ms",
        "Slowest": f"{1000 * max(seconds):.0f} ms",
        "Errors": len(errors),
    }
    print(said[-1], cells, file=sys.stderr)
    return cells


def time_pages(site):
    admin = site.admin()
    image = admin.get("projects/big/images", params={"limit": 1}).json()["results"][0]["id"]
    browser = requests.Session()
    browser.trust_env = False
    browser.get(f"{site.url}/login/")
    form = {
        "username": "admin",
        "password": PASSWORD,
        "csrfmiddlewaretoken": browser.cookies["sceneloom_csrf"],
    }
    browser.post(f"{site.url}/login/", data=form)
    server = psutil.Process(site.process.pid)
    for page in PAGES:
        url = site.url + (page if page.startswith("/") else f"/p/big/{page.format(image=image)}")
        used = sum(server.cpu_times()[:2])
        answers = [browser.get(url, allow_redirects=False) for _ in range(9)]
        assert {answer.status_code for answer in answers} == {200}, page
        wall = statistics.median(answer.elapsed.total_seconds() for answer in answers)
        yield f"{1000 * wall:.0f} ms ({1000 * (sum(server.cpu_times()[:2]) - used) / 9:.0f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sample", type=Path, required=True)
    parser.add_argument("--images", type=int, nargs="+", default=[10_800, 108_000])
    parser.add_argument("--formats", nargs="*", default=["sceneloom", "visual-genome"])
    options = parser.parse_args()
    work, pages = [], [{"Page": f"`{page}`"} for page in PAGES]
    for images in options.images:
        with tempfile.TemporaryDirectory() as scratch:
            data, site = Path(scratch, "scene_graphs.json"), Site(Path(scratch, "home"))
            generate(options.sample, images, data)
            workers = prepare_project(site, 2000, WORKERS, tokens=True)
            site.python(
                "from workspace.models.projects import Project; Project.objects.update(suggestions=False)"
            )
            with site:
                commands = {f"Import, {data.stat().st_size >> 20} MB": ["import", data]} | {
                    f"Export, `{name}`": ["export", "--format", name, "--out", Path(scratch, name)]
                    for name in options.formats
                }
                for title, command in commands.items():
                    work.append({"Work": title, "Images": f"{images:,}"} | measure(site, workers, *command))
                for row, cell in zip(pages, time_pages(site), strict=True):
                    row[f"{images:,} images"] = cell
    print_table(work)
    print_table(pages)


if __name__ == "__main__":
    main()
