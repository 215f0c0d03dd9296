"""A real installation for tests and benchmarks: `sceneloom serve` and the other commands, as processes."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg
import requests

PASSWORD = "correct horse 9"
_given_ports = set()


def free_port():
    """Never the same one twice, since a server may be given several before it binds any."""
    while True:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        if port not in _given_ports:
            _given_ports.add(port)
            return port


def wait_for(condition, seconds=120):
    """The condition's first true value. The limit is generous, because it only stops a hang."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.1)
    return value


@contextmanager
def scratch_database(server_url):
    """The URL of a new database on a PostgreSQL server."""
    name = f"sceneloom_{uuid.uuid4().hex}"
    with psycopg.connect(server_url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
    try:
        yield f"{server_url.rpartition('/')[0]}/{name}"
    finally:
        with psycopg.connect(server_url, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Site:
    def __init__(self, home, **variables):
        self.home = Path(home)
        self.home.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.home / f"serve-{self.port}.log"
        own = {
            "DJANGO_SETTINGS_MODULE": "sceneloom.settings",
            "DATABASE_URL": "",
            "REDIS_URL": "",
            "SCENELOOM_URL": "",
        }
        self.environment = os.environ | own | {"SCENELOOM_HOME": str(self.home)} | variables
        self.process = None

    def command(self, *arguments, check=True, stdin=None):
        line = [sys.executable, "-m", "sceneloom", *map(str, arguments)]
        done = subprocess.run(
            line, env=self.environment, cwd=self.home, input=stdin, capture_output=True, text=True
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def python(self, code):
        """Run code against the site's database, and give what it prints."""
        return self.command("shell", "--no-imports", "-c", code).stdout.strip()

    def start(self, *options):
        line = [sys.executable, "-m", "sceneloom", "serve", "--port", str(self.port), *options]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(line, env=self.environment, cwd=self.home, stdout=log, stderr=log)
        wait_for(self._answers)
        return self

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return requests.get(f"{self.url}/healthz", timeout=60).ok
        except requests.ConnectionError:
            return False

    def stop(self, how=signal.SIGINT):
        if self.process and self.process.poll() is None:
            self.process.send_signal(how)
            self.process.wait(60)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def setup_link(self):
        return re.search(r"http://\S+/setup/\S+", self.log.read_text())[0]

    def client(self, token):
        return Api(self.url, token)

    def admin(self):
        """An API client for the site's admin, "admin", who is created if new."""
        return self.client(
            self.python(
                "from workspace.actions.tokens import create_token\n"
                "from workspace.models.people import User\n"
                "user = User.objects.filter(username='admin').first()\n"
                f"print(create_token(user or User.objects.create_superuser('admin', password={PASSWORD!r}), 'test'))"
            )
        )


class Api(requests.Session):
    """Takes paths below /api/v1/, or from the root when they start with a slash."""

    def __init__(self, base, token):
        super().__init__()
        self.base, self.token, self.trust_env = base, token, False
        self.headers["Authorization"] = f"Bearer {token}"

    def request(self, method, url, *arguments, **options):
        path = url if url.startswith("/") else f"/api/v1/{url}"
        return super().request(method, self.base + path, *arguments, timeout=120, **options)

    def new_project(self, files=None, **settings):
        """The slug of a new project, with these files imported and these settings."""
        slug = self.post("projects", json={"name": "Test project"}).json()["slug"]
        self.patch(f"projects/{slug}", json=settings).raise_for_status()
        if files:
            job = self.finish(self.start_import(slug, files))
            assert job["state"] == "done", job
        return slug

    def start_import(self, slug, files, **options):
        upload = str(uuid.uuid4())
        for name, data in files.items():
            self.put(f"projects/{slug}/uploads/{upload}", params={"name": name}, data=data).raise_for_status()
        return self.post(f"projects/{slug}/imports", json={"upload": upload, **options})

    def finish(self, started):
        """Wait for the job that a response started, and give it."""
        assert started.status_code == 202, started.text
        return wait_for(
            lambda: (job := self.get(started.headers["Location"]).json())["finished_at"] and job, 300
        )

    def invite(self, slug, **options):
        return self.post(f"projects/{slug}/invites", json=options).json()["url"]
