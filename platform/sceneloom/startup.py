"""What every process does before it touches the database. Importing this module doesn't import Django."""

import fcntl
import gc
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

MIGRATION_LOCK = 7_301_994  # Any number that is ours alone on the PostgreSQL database.


def configure() -> None:
    """Load Django."""
    import django

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sceneloom.settings")
    gc.disable()  # What starting up makes lives for good, so the collector need never look at it.
    django.setup()
    gc.freeze()
    gc.enable()


def has_tables() -> bool:
    from django.db import connection

    return "workspace_user" in connection.introspection.table_names()


def pending_migrations() -> bool:
    from django.db import connection
    from django.db.migrations.executor import MigrationExecutor

    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate() -> None:
    """Bring the database, which may not exist yet, up to date. One that has tables is backed up first."""
    with schema_lock():
        if not pending_migrations():
            return
        from django.core.management import call_command

        from sceneloom.backups import back_up_database

        if has_tables():
            print(
                f"Updating the database, which is backed up in {back_up_database('migration')}",
                file=sys.stderr,
            )
        call_command("migrate", verbosity=0, skip_checks=True)


@contextmanager
def schema_lock() -> Iterator[None]:
    """Processes that start together make tables in turn."""
    from django.conf import settings
    from django.db import connection

    from workspace import sql

    if connection.vendor == "sqlite":
        with (settings.HOME / "migrate.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
    else:
        sql.rows("SELECT pg_advisory_lock(%s)", MIGRATION_LOCK)
        try:
            yield
        finally:
            sql.rows("SELECT pg_advisory_unlock(%s)", MIGRATION_LOCK)
