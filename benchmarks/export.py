"""The CPU that exporting 5,000 grounded sentences costs, in every format.

    python -m benchmarks.export [--peer COMMAND]

"Command" is the whole of `sceneloom export`, from the start of Python. "Job" is the same work in a process
that is running already, as a server's worker or Label Studio is. Each makes a new release. Label Studio's COMMAND
prints a JSON line with `"stage": "export"`, `format` and `cpu_s` for each of its exports of as many tasks.
"""

import argparse
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from benchmarks.tables import print_table
from benchmarks.workload import children_cpu, prepare_project
from tests.sites import Site

SENTENCES = 5000
FORMATS = ["sceneloom", "coco", "visual-genome", "gqa", "factual", "parquet"]
# Each sentence is written by one worker and grounded by another, with a man whose box moves a little.
_GROUND = """
import random
from django.utils import timezone
from annotation.models.images import Image, Sentence
from annotation.models.tasks import Assignment
from benchmarks.workload import sentence
from scenegraph.graph import Relation, SceneGraph, SceneObject
from workspace.models.projects import Member

rng, members, now = random.Random(0), list(Member.objects.all()), timezone.now()
sentences = []
for number, image in enumerate(list(Image.objects.all()) * {per_image}):
    text = sentence(rng)
    _, person, _, _, colour, garment, verb, _, look, animal = text.split()
    objects = tuple(
        SceneObject(name, attributes, 1, (64 + 128 * n + rng.randint(0, 30), 96 + rng.randint(0, 30), 160, 192),
                    key=f"a{{number}}.{{n}}", origin="accepted", box_origin="manual")
        for n, (name, attributes) in enumerate([(person, ()), (garment, (colour,)), (animal, (look,))])
    )
    graph = SceneGraph(objects, (Relation(0, "in", 1), Relation(0, verb, 2)))
    sentences.append(Sentence(image=image, text=text, author=rng.choice(members), graph=graph, parse=graph))
Assignment.objects.bulk_create(
    Assignment(project_id=members[0].project_id, member=rng.choice(members), kind="ground", image=s.image, sentence=s,
               state="submitted", graph=s.graph, given_at=now)
    for s in Sentence.objects.bulk_create(sentences)
)
"""
_JOBS = """
import time
from annotation.actions.exports import store_export
from annotation.actions.releases import ReleaseOptions, make_release
from scenegraph.formats.catalogue import EXPORTS, NATIVE
from scenegraph.progress import silent
from workspace.models.projects import Project

project = Project.objects.get()
for name in {formats}:
    times = []
    for _ in range(3):
        project.releases.all().delete()
        start = time.process_time()
        release = make_release(project, ReleaseOptions(), silent)
        if EXPORTS[name] is not NATIVE:
            store_export(release, EXPORTS[name], silent)
        times.append(time.process_time() - start)
    print(min(times))
"""


def command_cpu(filled, name, scratch):
    site = Site(shutil.copytree(filled.home, Path(tempfile.mkdtemp(dir=scratch), "home")))
    start = children_cpu()
    site.command("export", "--project", "load", "--format", name, "--out", "out")
    return children_cpu() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--peer", metavar="COMMAND")
    parser.add_argument("--per-image", type=int, nargs="*", default=[10, 1], help="sentences for each image")
    parser.add_argument("--formats", nargs="+", default=FORMATS)
    options = parser.parse_args()
    peers = {}
    if options.peer:
        printed = subprocess.run(options.peer, shell=True, check=True, capture_output=True, text=True).stdout
        lines = map(json.loads, printed.splitlines())
        peers = {line["format"]: line["cpu_s"] for line in lines if line["stage"] == "export"}

    def shown(seconds):
        return f"{seconds:.2f} s" + (f" ({seconds / min(peers.values()):.3f})" if peers else "")

    rows = [
        {"Export": f"Label Studio, {name}", "Images": f"{SENTENCES:,}", "Job": shown(seconds), "Command": ""}
        for name, seconds in peers.items()
    ]
    for per_image in options.per_image:
        with tempfile.TemporaryDirectory() as scratch:
            site = Site(Path(scratch, "filled"), PYTHONPATH=str(Path(__file__).parent.parent))
            prepare_project(site, SENTENCES // per_image, workers=20)
            site.python(_GROUND.format(per_image=per_image))
            commands = [min(command_cpu(site, name, scratch) for _ in range(2)) for name in options.formats]
            jobs = map(float, site.python(_JOBS.format(formats=options.formats)).split())
            for name, job, command in zip(options.formats, jobs, commands, strict=True):
                rows.append(
                    {
                        "Export": f"`{name}`",
                        "Images": f"{SENTENCES // per_image:,}",
                        "Job": shown(job),
                        "Command": shown(command),
                    }
                )
    print_table(rows)


if __name__ == "__main__":
    main()
