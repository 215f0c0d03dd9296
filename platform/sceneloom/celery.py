"""The Celery worker: `celery -A sceneloom.celery worker -Q quick,long`."""

import threading

from celery import signals
from django.utils.module_loading import autodiscover_modules

from sceneloom import startup

startup.configure()

from workspace import sweep  # noqa: E402
from workspace.broker import app  # noqa: E402

__all__ = ["app"]

autodiscover_modules("jobs")


@signals.worker_ready.connect  # type: ignore[untyped-decorator]
def start_sweeping(**_: object) -> None:
    if "quick" in app.amqp.queues.consume_from:
        threading.Thread(target=sweep.sweep_forever, name="sweep", daemon=True).start()
