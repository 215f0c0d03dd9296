"""Run one Celery worker. `sceneloom serve` starts two by itself, so this is for a cluster."""

import os
import sys
import threading
from argparse import SUPPRESS, ArgumentParser, Namespace

from django.conf import settings

from sceneloom.startup import schema_lock
from sceneloom.workers import QUEUES


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--queue", choices=QUEUES, required=True, help="quick: imports and releases; long: training"
    )
    parser.add_argument("--tethered", action="store_true", help=SUPPRESS)


def run(options: Namespace) -> None:
    if options.tethered:
        threading.Thread(target=_end_with_the_server, daemon=True).start()
    from sceneloom.celery import app

    if not settings.REDIS_URL:
        with schema_lock(), app.connection() as broker:  # The embedded broker makes its tables on first use.
            broker.default_channel.queue_declare(options.queue)
    name = f"--hostname={options.queue}-{os.getpid()}@%h"
    alone = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.start(["--quiet", "worker", "--pool=solo", f"--queues={options.queue}", name, *alone])


def _end_with_the_server() -> None:
    os.read(sys.stdin.fileno(), 1)  # The pipe closes however the server ends, `kill -9` included.
    os._exit(0)
