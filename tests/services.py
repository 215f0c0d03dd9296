"""PostgreSQL, Redis and an S3 server as real processes on loopback, which a test may stop and start."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import boto3
import psycopg
import pytest
from botocore.exceptions import BotoCoreError, ClientError

from tests.sites import Site, free_port, wait_for


def program(name):
    # Debian keeps PostgreSQL's programs off the PATH.
    debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
    return str(debian[-1]) if debian else shutil.which(name) or pytest.skip(f"{name} is not installed")


class Service:
    user = None
    stop_signal = signal.SIGKILL

    def __init__(self):
        self.port, self.process = free_port(), None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="sceneloom-service-"))
        self.prepare()
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)

    def prepare(self):
        pass

    def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=log, stderr=log, user=self.user
            )
        wait_for(self._ready)

    def _ready(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            self.probe()
        except OSError, psycopg.OperationalError, BotoCoreError, ClientError:
            return False
        return True

    def probe(self):
        socket.create_connection(("127.0.0.1", self.port)).close()

    def stop(self):
        self.process.send_signal(self.stop_signal)
        self.process.wait()


class Postgres(Service):
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
    stop_signal = signal.SIGQUIT  # As in a crash: no checkpoint, and recovery at the next start.

    @property
    def url(self):
        return f"postgres://sceneloom@127.0.0.1:{self.port}/postgres"

    def prepare(self):
        if self.user:
            shutil.chown(self.folder, self.user)
        line = [
            program("initdb"),
            "-D",
            "data",
            "-U",
            "sceneloom",
            "-A",
            "trust",
            "-E",
            "UTF8",
            "--locale=C.UTF-8",
            "-N",
        ]
        subprocess.run(line, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def command(self):
        return [
            program("postgres"),
            "-D",
            "data",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-k",
            "",
            "-N",
            "200",
        ]

    def probe(self):
        psycopg.connect(self.url).close()


class Redis(Service):
    @property
    def url(self):
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self):
        return [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]


class S3(Service):
    """SeaweedFS."""

    @property
    def variables(self):
        return {
            "SCENELOOM_S3_BUCKET": "sceneloom",
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{self.port}",
            "AWS_ACCESS_KEY_ID": "test",
            "AWS_SECRET_ACCESS_KEY": "test-secret",
            "AWS_DEFAULT_REGION": "us-east-1",
        }

    def prepare(self):
        keys = '{"accessKey": "test", "secretKey": "test-secret"}'
        (self.folder / "s3.json").write_text(
            f'{{"identities": [{{"name": "test", "credentials": [{keys}], "actions": ["Admin"]}}]}}'
        )

    def command(self):
        ports = [
            f"-{part}.port{kind}={free_port()}"
            for part in ("master", "volume", "filer")
            for kind in ("", ".grpc")
        ]
        s3 = [
            "-s3",
            f"-s3.port={self.port}",
            f"-s3.port.grpc={free_port()}",
            "-s3.port.iceberg=0",
            "-s3.config=s3.json",
        ]
        small = ["-master.volumeSizeLimitMB=256", "-volume.max=100", "-master.telemetry=false"]
        return [
            program("weed"),
            "server",
            "-ip=127.0.0.1",
            "-ip.bind=127.0.0.1",
            "-dir=.",
            *small,
            *ports,
            *s3,
        ]

    def probe(self):
        super().probe()
        values = self.variables
        client = boto3.client(
            "s3",
            endpoint_url=values["AWS_ENDPOINT_URL"],
            aws_access_key_id=values["AWS_ACCESS_KEY_ID"],
            aws_secret_access_key=values["AWS_SECRET_ACCESS_KEY"],
            region_name=values["AWS_DEFAULT_REGION"],
        )
        if not client.list_buckets()["Buckets"]:
            client.create_bucket(Bucket="sceneloom")
        client.put_object(Bucket="sceneloom", Key="probe", Body=b"x")
        client.delete_object(Bucket="sceneloom", Key="probe")


class Worker:
    def __init__(self, site, queue):
        line = [sys.executable, "-m", "sceneloom", "worker", "--queue", queue]
        self.process = subprocess.Popen(line, env=site.environment, cwd=site.home)

    def stop(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def cluster(folder):
    """Two web processes and two Celery workers, each with a home of its own, on PostgreSQL, Redis and S3."""
    with Postgres() as postgres, Redis() as redis, S3() as s3, ExitStack() as stack:
        shared = {
            "DATABASE_URL": postgres.url,
            "REDIS_URL": redis.url,
            "SCENELOOM_SECRET_KEY": "k" * 50,
        } | s3.variables
        processes = []
        for name in ("web1", "web2", "quick", "long"):
            site = Site(Path(folder, name), **shared)
            processes.append(site.start("--no-workers") if name.startswith("web") else Worker(site, name))
            stack.callback(processes[-1].stop)
        yield processes


if __name__ == "__main__":
    # `python -m tests.services make test` runs the tests on PostgreSQL and Redis.
    with Postgres() as postgres, Redis() as redis:
        services = {"TEST_DATABASE_URL": postgres.url, "TEST_REDIS_URL": redis.url}
        status = subprocess.call(sys.argv[1:], env=os.environ | services)
    sys.exit(status)
