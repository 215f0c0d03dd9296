"""Transactions, and model instances read and written with ready-made SQL.

Building a query costs the ORM about ten times what running it costs the database, so the few queries
that run for every task are written out. Everything else uses the ORM.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import datetime
from functools import cache
from typing import Any, TypeVar

from django.db import connections, transaction
from django.db.models import Field, Model

M = TypeVar("M", bound=Model)

_sqlite_writer = threading.RLock()


@contextmanager
def write_transaction() -> Iterator[None]:
    """`transaction.atomic`, with this process's SQLite writers in a queue and not asleep between retries."""
    connection = connections["default"]
    queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    with _sqlite_writer if queue else nullcontext(), transaction.atomic():
        yield


def rows(statement: str, *values: Any) -> list[tuple[Any, ...]]:
    """Run a statement and give the rows that it returns, if any."""
    connection = connections["default"]
    adapt = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(
            statement, [adapt(value) if isinstance(value, datetime) else value for value in values]
        )
        return cursor.fetchall() if cursor.description else []


def skip_locked() -> str:
    """Ends a SELECT that claims its rows. SQLite has one writer at a time, and needs nothing."""
    return "" if connections["default"].vendor == "sqlite" else " FOR UPDATE SKIP LOCKED"


def select(model: type[M], clauses: str, *values: object) -> list[M]:
    """Instances from `SELECT … FROM table it <clauses>`."""
    head, names, converters = _reader(model)
    connection = connections["default"]
    found = []
    for row in map(list, rows(head + clauses, *values)):
        for position, convert, column in converters:
            row[position] = convert(row[position], column, connection)
        found.append(model.from_db("default", names, row))
    return found


def first(model: type[M], clauses: str, *values: object) -> M | None:
    return next(iter(select(model, clauses, *values)), None)


def insert(instance: M) -> M:
    statement, fields = _inserter(type(instance))
    connection = connections["default"]
    values = [field.get_db_prep_save(field.pre_save(instance, True), connection) for field in fields]
    [(instance.pk,)] = rows(statement, *values)
    instance._state.adding = False
    return instance


def update(instance: Model, **changes: object) -> None:
    """Change these fields, in the instance and in its row."""
    meta, connection = instance._meta, connections["default"]
    fields: list[Any] = [meta.get_field(name) for name in changes]
    for name, value in changes.items():
        setattr(instance, name, value)
    values = [field.get_db_prep_save(getattr(instance, field.attname), connection) for field in fields]
    columns = ", ".join(f'"{field.column}" = %s' for field in fields)
    rows(f"UPDATE {meta.db_table} SET {columns} WHERE id = %s", *values, instance.pk)


@cache
def _reader(model: type[Model]) -> tuple[str, list[str], list[tuple[int, Any, Any]]]:
    connection, fields = connections["default"], model._meta.concrete_fields
    converters = []
    for position, field in enumerate(fields):
        column = field.get_col(model._meta.db_table)
        steps = connection.ops.get_db_converters(column) + column.get_db_converters(connection)
        converters += [(position, step, column) for step in steps]
    columns = ", ".join(f'it."{field.column}"' for field in fields)
    return (
        f"SELECT {columns} FROM {model._meta.db_table} it ",
        [field.attname for field in fields],
        converters,
    )


@cache
def _inserter(model: type[Model]) -> tuple[str, list["Field[Any, Any]"]]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    columns, marks = ", ".join(f'"{field.column}"' for field in fields), ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({marks}) RETURNING id", fields
