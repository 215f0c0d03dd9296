"""What the load runs share: a project full of tasks, things for workers to say, and measuring."""

import resource
import statistics

import psutil

GRAPH = {
    "objects": [
        {"name": "man", "attributes": [], "box": [64, 96, 160, 192]},
        {"name": "shirt", "attributes": ["red"], "box": [192, 96, 160, 192]},
        {"name": "horse", "attributes": ["brown"], "box": [320, 96, 160, 192]},
    ],
    "relations": [
        {"subject": 0, "predicate": "in", "object": 1},
        {"subject": 0, "predicate": "riding", "object": 2},
    ],
}
_WORDS = [
    "man woman boy girl rider farmer child tourist officer player".split(),
    "red blue green white black yellow striped torn".split(),
    "shirt coat hat dress jacket scarf".split(),
    "riding feeding leading watching holding pushing".split(),
    "brown small old large grey muddy".split(),
    "horse bike camel donkey cart dog pony".split(),
]
# The rows are made directly, since taking in thousands of photos is not what is being timed.
_FILL = """
import io
from PIL import Image as Picture
from django.core.files.storage import default_storage
from django.test import Client
from workspace.models.people import User
from annotation.actions.slots import settle_project
from annotation.models.images import Image
from workspace.actions.tokens import grant_token
from workspace.actions.projects import create_project
from workspace.sql import write_transaction

project = create_project("Load", "load")
images = Image.objects.bulk_create(
    Image(project=project, name=f"{{n}}.jpg", digest=f"{{n:064x}}", suffix="jpg", width=640, height=480, split="train")
    for n in range({images})
)
settle_project(project)
photo = io.BytesIO()
Picture.effect_noise((640, 480), 12).save(photo, "JPEG")
for image in images[:{photos}]:
    default_storage.save(image.file_key(), io.BytesIO(photo.getvalue()))
with write_transaction():
    for n in range({workers}):
        token, browser = grant_token(f"worker{{n}}", project, "worker"), Client()
        browser.force_login(User.objects.get(username=f"worker{{n}}"))
        print(token, browser.session.session_key)
"""


def sentence(rng):
    return "a {} in a {} {} {} a {} {}".format(*map(rng.choice, _WORDS))


def prepare_project(site, images, workers, photos=0, tokens=False):
    """Make the project "load", and give the headers with which each worker signs in: a page's, or a token.

    The first `photos` images get a file.
    """
    site.command("migrate")
    lines = site.python(_FILL.format(images=images, workers=workers, photos=photos)).splitlines()
    csrf = "c" * 32
    return [
        {"Authorization": f"Bearer {token}"}
        if tokens
        else {"Cookie": f"sceneloom_session={session}; sceneloom_csrf={csrf}", "X-CSRFToken": csrf}
        for token, session in map(str.split, lines)
    ]


def family(owner):
    """The process of a site or service, and those below it."""
    process = psutil.Process(owner.process.pid)
    return [process, *process.children(recursive=True)]


def cpu_seconds(owner):
    return sum(sum(process.cpu_times()[:4]) for process in family(owner)) if owner else 0


def children_cpu():
    """The CPU time of the commands that have ended."""
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def percentile(seconds, which):
    return round(1000 * statistics.quantiles(seconds, n=100)[which - 1], 1)
