"""The Celery worker processes that `sceneloom serve` starts, restarts and stops."""

import logging
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

# Training has a worker of its own, so that it never holds up an import or a release.
QUEUES = ("quick", "long")

log = logging.getLogger(__name__)


@contextmanager
def celery_workers(queues: Iterable[str]) -> Iterator[None]:
    workers = {queue: _start(queue) for queue in queues}
    stopping = threading.Event()

    def restart_the_dead() -> None:
        while not stopping.wait(2):
            for queue, worker in workers.items():
                if worker.poll() is not None:
                    log.warning(
                        "The %s worker ended with status %s. Starting another.", queue, worker.returncode
                    )
                    workers[queue] = _start(queue)

    watcher = threading.Thread(target=restart_the_dead, daemon=True)
    watcher.start()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    try:
        yield
    finally:
        stopping.set()
        watcher.join()
        for worker in workers.values():
            worker.kill()  # An interrupted job starts again at the next start.
            worker.wait()


def _start(queue: str) -> subprocess.Popen[bytes]:
    # -P keeps the current folder off the import path, where a user's files could shadow our modules.
    command = [sys.executable, "-P", "-m", "sceneloom", "worker", f"--queue={queue}", "--tethered"]
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(sys.path[1:] if sys.path[0] == "" else sys.path)
    }
    return subprocess.Popen(command, stdin=subprocess.PIPE, env=environment, start_new_session=True)
