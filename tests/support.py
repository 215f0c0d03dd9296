"""What tests of every package build on: photos, graphs, and people who act through HTTP."""

import io
import itertools

from django.test import Client
from PIL import Image as Picture

from annotation.actions.imports import import_files
from scenegraph.progress import silent
from scenegraph.sources import Source
from workspace.actions.members import set_role
from workspace.actions.tokens import create_token
from workspace.models.jobs import Job
from workspace.models.people import User
from workspace.running import run_job

MAN_ON_HORSE = {
    "objects": [
        {"name": "man", "attributes": [], "box": [100, 20, 80, 150]},
        {"name": "horse", "attributes": ["brown"], "box": [60, 100, 220, 130]},
    ],
    "relations": [{"subject": 0, "predicate": "riding", "object": 1}],
}
_shades = itertools.count()


def encoded(picture, kind="JPEG", **options):
    out = io.BytesIO()
    picture.save(out, kind, **options)
    return out.getvalue()


def photo(size=(320, 240)):
    """The bytes of a JPEG that is unlike any other."""
    shade = next(_shades)
    return encoded(
        Picture.new("RGB", size, (shade % 32 * 8, shade // 32 % 32 * 8, shade // 1024 * 8)), quality=95
    )


def sources(files):
    return [Source(name, len(data), lambda data=data: io.BytesIO(data)) for name, data in files.items()]


def add_photos(project, count=1):
    """The new images, oldest first."""
    start = project.images.count()
    import_files(project, sources({f"photo-{start + n:04}.jpg": photo() for n in range(count)}), silent)
    return list(project.images.order_by("pk")[start:])


def run_jobs():
    """Do the queued jobs in this process. Tests that need a Celery worker use the `site` fixture."""
    while job := Job.objects.filter(state=Job.State.QUEUED).order_by("pk").first():
        run_job(job.pk)


class Person:
    """A user with `api`, a client that sends their token, and `browser`, one that is logged in."""

    def __init__(self, name, project=None, role=None, admin=False):
        self.user = User.objects.create_user(name, is_superuser=admin)
        self.project = project
        self.member = set_role(project, self.user, role) if role else None
        self.token = create_token(self.user, "test")
        self.api = Client(headers={"Authorization": f"Bearer {self.token}"})
        self.browser = Client()
        self.browser.force_login(self.user)

    def send(self, method, path, body=None):
        """Call the API. A path with no leading slash is within the project."""
        url = path if path.startswith("/") else f"/api/v1/projects/{self.project.slug}/{path}".rstrip("/")
        if method == "get":
            return self.api.get(url, body)
        return getattr(self.api, method)(url, body or {}, content_type="application/json")

    def next(self, kind, **more):
        """The task, or None if there is none."""
        response = self.send("post", "next", {"kind": kind, **more})
        assert response.status_code in (200, 204), response.content
        return response.json() if response.status_code == 200 else None

    def act(self, task, action, **body):
        return self.send("post", f"/api/v1/assignments/{task['id']}/{action}", body)

    def submit(self, task, **answer):
        return self.act(task, "submit", **answer)

    def describe(self, text):
        return self._answer("describe", text=text)

    def ground(self, graph=MAN_ON_HORSE):
        return self._answer("ground", graph=graph)

    def _answer(self, kind, **answer):
        task = self.next(kind)
        response = self.submit(task, **answer)
        assert response.status_code == 200, response.content
        return task
