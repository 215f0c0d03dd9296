"""Checks on an installation, for `sceneloom doctor` and for load balancers. Each says what it found, or raises."""

import shutil
import sqlite3
from collections.abc import Callable
from datetime import timedelta
from uuid import uuid4

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connection
from django.utils import timezone

import parsing
import vision
from scenegraph.errors import InputError
from sceneloom import startup
from workspace import sql
from workspace.models.jobs import Job

LOW_DISK = 2**30


def database() -> str:
    sql.rows("SELECT 1")
    return f"{connection.display_name}, {connection.settings_dict['NAME']}"


def contents() -> str:
    if connection.vendor == "sqlite":
        if sqlite3.sqlite_version_info < (3, 35):
            raise InputError(f"SQLite {sqlite3.sqlite_version} is too old. Sceneloom needs 3.35.")
        if (verdict := sql.rows("PRAGMA quick_check")[0][0]) != "ok":
            raise InputError(f"The database is damaged ({verdict}). Restore a backup.")
    if startup.pending_migrations():
        return "the next command or start will update the tables"
    waiting = Job.objects.filter(
        state=Job.State.QUEUED, created_at__lt=timezone.now() - timedelta(minutes=10)
    )
    return (
        f"{waiting.count()} jobs have waited over 10 minutes for a worker"
        if waiting.exists()
        else "up to date"
    )


def files() -> str:
    key = default_storage.save(f"checks/{uuid4()}", ContentFile(b"ok"))
    default_storage.delete(key)
    return f"S3 bucket {settings.S3_BUCKET}" if settings.S3_BUCKET else str(settings.HOME / "files")


def disk() -> str:
    free = shutil.disk_usage(settings.HOME).free
    if free < LOW_DISK:
        raise InputError(f"Only {free >> 20} MB is free in {settings.HOME}.")
    return f"{free >> 30} GB free"


def broker() -> str:
    from workspace.broker import app

    with app.connection_for_write() as link:
        link.ensure_connection(max_retries=0)
    return "Redis" if settings.REDIS_URL else "embedded"


def address() -> str:
    if not settings.PUBLIC_URL:
        return "SCENELOOM_URL is not set, so links use the address in the browser"
    if not settings.PUBLIC_URL.startswith("https:"):
        raise InputError(f"{settings.PUBLIC_URL} is not HTTPS, so passwords and links travel unencrypted.")
    return settings.PUBLIC_URL


def models() -> str:
    parsing.load().parse(["a red bus"])
    return "the parser runs; " + (
        "the ml extra is installed"
        if vision.available()
        else "searching unannotated photos needs the ml extra"
    )


CHECKS: list[Callable[[], str]] = [database, contents, files, disk, broker, address, models]
