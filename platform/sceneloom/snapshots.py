"""Copying the database to and from a SQLite file, whichever kind of database it is."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

from scenegraph.errors import InputError
from scenegraph.progress import Progress

ALIAS = "snapshot"
BATCH = 2000


def save_snapshot(path: Path, progress: Progress) -> None:
    """The database as it was at one moment, in the schema that it has now."""
    connection.ensure_connection()
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
        return
    ours = MigrationExecutor(connection).loader
    with _opened(path) as snapshot, transaction.atomic():
        connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        applied = [key for key in ours.applied_migrations if key in ours.graph.nodes]
        state = MigrationExecutor(snapshot).migrate(applied, plan=_plan_to(snapshot, applied))
        _copy_rows(state.apps.get_models(include_auto_created=True), connection, snapshot, progress)


def load_snapshot(path: Path, progress: Progress) -> None:
    """Replace every row of the database, which is up to date, with those of a snapshot of any age."""
    with _opened(path) as snapshot:
        executor = MigrationExecutor(snapshot)
        if executor.loader.applied_migrations.keys() - executor.loader.graph.nodes.keys():
            raise InputError("This backup comes from a newer Sceneloom. Upgrade first.")
        state = executor.migrate(executor.loader.graph.leaf_nodes())
        _copy_rows(state.apps.get_models(include_auto_created=True), snapshot, connection, progress)


def _plan_to(database: BaseDatabaseWrapper, wanted: list[tuple[str, str]]) -> list[Any]:
    executor = MigrationExecutor(database)
    whole = executor.migration_plan(executor.loader.graph.leaf_nodes())
    return [step for step in whole if (step[0].app_label, step[0].name) in wanted]


@contextmanager
def _opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    added: Any = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": path}}
    connections.settings[ALIAS] = connections.configure_settings(added)["default"]
    try:
        yield connections[ALIAS]
    finally:
        connections[ALIAS].close()
        del connections[ALIAS], connections.settings[ALIAS]


def _copy_rows(
    models: list[type[Model]], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper, progress: Progress
) -> None:
    """All or nothing. References are checked at the commit, so the order of tables doesn't matter."""
    quote = target.ops.quote_name
    with transaction.atomic(using=target.alias), target.cursor() as cursor:
        for done, model in enumerate(models):
            progress("Copying tables", done, len(models))
            table, fields = quote(model._meta.db_table), model._meta.concrete_fields
            columns, marks = (
                ", ".join(quote(str(field.column)) for field in fields),
                ", ".join(["%s"] * len(fields)),
            )
            cursor.execute(f"DELETE FROM {table}")
            rows = (
                model._base_manager.using(source.alias)
                .values_list(*(f.attname for f in fields))
                .iterator(BATCH)
            )
            while batch := list(islice(rows, BATCH)):
                prepared = [
                    [f.get_db_prep_save(v, target) for f, v in zip(fields, row, strict=True)] for row in batch
                ]
                cursor.executemany(f"INSERT INTO {table} ({columns}) VALUES ({marks})", prepared)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
