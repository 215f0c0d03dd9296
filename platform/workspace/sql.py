"""Transactions, and model instances read and written with ready-made SQL.

Building a query costs the ORM about ten times what running it costs the database, so the few queries
that run for every task are written out. Everything else uses the ORM.
"""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from datetime import datetime
from functools import cache, lru_cache
from typing import Any

from django.db import connections, transaction
from django.db.models import Field, Model
from django.db.models.base import ModelState


class _PerThread(threading.local):
    """Looking the connection up in Django's registry costs as much as a query by key."""

    def __init__(self) -> None:
        self.database = connections["default"]


_thread = _PerThread()
_sqlite_writer = threading.RLock()


@contextmanager
def unsynced_transaction() -> Iterator[None]:
    """For what a power cut may take: the commit doesn't wait for the disk. A killed process loses nothing."""
    if _thread.database.in_atomic_block:
        yield
    elif _thread.database.vendor == "sqlite":
        rows("PRAGMA synchronous=NORMAL")
        try:
            with write_transaction():
                yield
        finally:
            rows("PRAGMA synchronous=FULL")
    else:
        with write_transaction():
            rows("SET LOCAL synchronous_commit = off")
            yield


@contextmanager
def write_transaction() -> Iterator[None]:
    """`transaction.atomic`, with this process's SQLite writers in a queue and not asleep between retries."""
    queue = _thread.database.vendor == "sqlite" and not _thread.database.in_atomic_block
    with _sqlite_writer if queue else nullcontext(), transaction.atomic():
        yield


def rows(statement: str, *values: Any) -> list[tuple[Any, ...]]:
    """Run a statement and give the rows that it returns, if any."""
    database = _thread.database
    adapt = database.ops.adapt_datetimefield_value
    adapted = [adapt(value) if type(value) is datetime else value for value in values]
    if database.vendor == "sqlite" and database.connection and not database.execute_wrappers:
        # Django's cursor would rewrite the statement's placeholders every time.
        with database.wrap_database_errors:
            found: list[tuple[Any, ...]] = database.connection.execute(
                _for_sqlite(statement), adapted
            ).fetchall()
        return found
    with database.cursor() as cursor:
        cursor.execute(statement, adapted)
        return cursor.fetchall() if cursor.description else []


@lru_cache(maxsize=256)
def _for_sqlite(statement: str) -> str:
    return statement % (("?",) * statement.count("%s"))


def skip_locked() -> str:
    """Ends a SELECT that claims its rows. SQLite has one writer at a time, and needs nothing."""
    return "" if _thread.database.vendor == "sqlite" else " FOR UPDATE SKIP LOCKED"


def select[M: Model](model: type[M], clauses: str, *values: object) -> list[M]:
    """Instances from `SELECT … FROM table it <clauses>`."""
    table: _Table[M] = _table(model)
    return [
        table.instance(row) for row in rows(f"SELECT {table.columns} FROM {table.name} it {clauses}", *values)
    ]


def first[M: Model](model: type[M], clauses: str, *values: object) -> M | None:
    found = select(model, clauses, *values)
    return found[0] if found else None


def first_pair[M: Model, N: Model](
    model: type[M], other: type[N], clauses: str, *values: object
) -> tuple[M | None, N | None]:
    """Both instances from `SELECT … FROM table it LEFT JOIN other_table other <clauses>`."""
    ours: _Table[M] = _table(model)
    theirs: _Table[N] = _table(other, "other")
    head = f"SELECT {ours.columns}, {theirs.columns} FROM {ours.name} it LEFT JOIN {theirs.name} other"
    for row in rows(f"{head} {clauses}", *values):
        joined = row[len(ours.names) :]
        return ours.instance(row), None if joined[0] is None else theirs.instance(joined)
    return None, None


def insert[M: Model](instance: M) -> M:
    table = _table(type(instance))
    values = [
        field.get_db_prep_save(field.pre_save(instance, True), _thread.database) for field in table.inserted
    ]
    [(instance.pk,)] = rows(table.insert, *values)
    instance._state.adding = False
    return instance


def update(instance: Model, **changes: object) -> None:
    """Change these fields, in the instance and in its row."""
    meta = instance._meta
    fields: list[Any] = [meta.get_field(name) for name in changes]
    for name, value in changes.items():
        setattr(instance, name, value)
    values = [field.get_db_prep_save(getattr(instance, field.attname), _thread.database) for field in fields]
    columns = ", ".join([f'"{field.column}" = %s' for field in fields])
    rows(f"UPDATE {meta.db_table} SET {columns} WHERE id = %s", *values, instance.pk)


class _Table[M: Model]:
    """What the ORM would work out again for each query."""

    def __init__(self, model: type[M], alias: str = "it") -> None:
        fields = sorted(model._meta.concrete_fields, key=lambda field: not field.primary_key)
        self.model, self.name = model, model._meta.db_table
        self.names = [field.attname for field in fields]
        self.columns = ", ".join(f'{alias}."{field.column}"' for field in fields)
        self.inserted: list[Field[Any, Any]] = fields[1:]
        columns = ", ".join(f'"{field.column}"' for field in self.inserted)
        marks = ", ".join(["%s"] * len(self.inserted))
        self.insert = f"INSERT INTO {self.name} ({columns}) VALUES ({marks}) RETURNING id"
        self.converters: list[tuple[str, Any, Any]] = []
        for field in fields:
            column = field.get_col(self.name)
            steps = _thread.database.ops.get_db_converters(column) + column.get_db_converters(
                _thread.database
            )
            self.converters += [(field.attname, step, column) for step in steps]

    def instance(self, row: Sequence[Any]) -> M:
        """Made as unpickling makes one, without the model's `__init__` and its signals."""
        values, database = dict(zip(self.names, row, strict=False)), _thread.database
        for name, convert, column in self.converters:
            if values[name] is not None:
                values[name] = convert(values[name], column, database)
        made = self.model.__new__(self.model)
        made.__dict__ = values
        made._state = ModelState()
        made._state.adding, made._state.db = False, "default"
        return made


_table: Any = cache(_Table)
