"""Every command, page and REST call that reads, on a usual project and on one ten times its size.

    python -m benchmarks.interfaces [--images 1000 10000]

Each image has three grounded sentences. A command's figure is its CPU from the start of Python. A page's is
the median of five warm requests.
"""

import argparse
import json
import random
import statistics
import tempfile
from pathlib import Path

from PIL import Image

from benchmarks.tables import print_table
from benchmarks.workload import children_cpu, sentence
from tests.sites import PASSWORD, Site

SLOWEST = 8
STORY = "Jenny is running after Mike. Mike is wearing a pirate hat."
ROOM = "There is a wooden desk with a red and green lamp on it."
QUERY = "a man riding a brown horse"
_ADDRESSES = """
from django.urls import get_resolver, reverse
known = {"slug": "p", "image_id": 1, "number": 1, "member_id": 1, "kind": "parser", "version": 1}
for name, (forms, *_) in get_resolver().reverse_dict.items():
    if isinstance(name, str) and set(wanted := forms[0][1]) <= known.keys():
        print(reverse(name, kwargs={argument: known[argument] for argument in wanted}))
"""


def grounded_sentence(rng):
    text = sentence(rng)
    _, person, _, _, colour, clothes, verb, _, look, animal = text.split()
    objects = [
        {"name": name, "attributes": attributes, "box": [rng.randrange(400), rng.randrange(300), 150, 150]}
        for name, attributes in ((person, []), (clothes, [colour]), (animal, [look]))
    ]
    relations = [
        {"subject": 0, "predicate": "in", "object": 1},
        {"subject": 0, "predicate": verb, "object": 2},
    ]
    return {"text": text, "graph": {"objects": objects, "relations": relations}}


def write_inputs(folder, images):
    rng = random.Random(0)
    with Path(folder, "images.jsonl").open("w") as file:
        for n in range(images):
            print(
                json.dumps({"image": f"{n}.jpg", "sentences": [grounded_sentence(rng) for _ in range(3)]}),
                file=file,
            )
    Path(folder, "photos").mkdir()
    for n in range(images // 10):
        Image.effect_noise((160, 120), 40).resize((640, 480)).save(Path(folder, "photos", f"{n}.jpg"))


def time_commands(site):
    project = ["--project", "p"]
    commands = {
        "`--help`": ["--help"],
        "Setting up an empty installation": ["migrate"],
        "`import`, labels": ["import", "images.jsonl", *project],
        "`import`, a photo for every tenth image": ["import", "photos", *project],
        "`token`": ["token", "ada", *project, "--role", "owner"],
        "`export`": ["export", *project, "--out", "release"],
        "`search`, building the index": ["search", QUERY, *project],
        "`search`": ["search", QUERY, *project],
        "`train neural --project`": ["train", "neural", *project],
        "`parse`": ["parse", QUERY],
        "`scene`": ["scene", STORY, "--out", "scene.png"],
        "`room`": ["room", ROOM, "--out", "room.glb"],
        "`backup`": ["backup", "all.zip"],
        "`restore`": ["restore", "all.zip", "--replace"],
        "`doctor`": ["doctor"],
    }
    seconds = {}
    for title, line in commands.items():
        before = children_cpu()
        site.command(*line)
        seconds[title] = children_cpu() - before
    return seconds


def time_requests(site):
    browser = site.admin()
    browser.get("/login/")
    form = {
        "username": "admin",
        "password": PASSWORD,
        "csrfmiddlewaretoken": browser.cookies["sceneloom_csrf"],
    }
    browser.post("/login/", data=form)
    searches = [f"{path}?q={QUERY}" for path in ("/p/p/search/", "/api/v1/projects/p/search")]
    requests = [("GET", path, None) for path in site.python(_ADDRESSES).split() + searches] + [
        ("POST", "/api/v1/parse", {"texts": [QUERY]}),
        ("POST", "/api/v1/scenes", {"text": STORY}),
        ("POST", "/api/v1/rooms", {"text": ROOM, "format": "glb"}),
    ]
    seconds = {}
    for method, path, body in requests:
        answers = [browser.request(method, path, json=body, allow_redirects=False) for _ in range(6)]
        assert answers[-1].status_code < 500, path
        if answers[-1].status_code == 200:
            seconds[f"`{method} {path}`"] = statistics.median(a.elapsed.total_seconds() for a in answers[1:])
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--images", type=int, nargs="+", default=[1000, 10_000])
    commands, requests = {}, {}
    for images in parser.parse_args().images:
        with tempfile.TemporaryDirectory() as home:
            site, column = Site(home), f"{images:,} images"
            write_inputs(home, images)
            commands[column] = time_commands(site)
            with site:
                requests[column] = time_requests(site)
    print_table(
        [
            {"Command": name} | {size: f"{run[name]:.2f} s" for size, run in commands.items()}
            for name in commands[column]
        ]
    )
    slowest = sorted(requests[column], key=requests[column].get, reverse=True)
    heading = f"The slowest of {len(slowest)} requests"
    print_table(
        [
            {heading: name} | {size: f"{1000 * run[name]:.0f} ms" for size, run in requests.items()}
            for name in slowest[:SLOWEST]
        ]
    )


if __name__ == "__main__":
    main()
