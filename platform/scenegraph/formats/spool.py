"""Grouping more values than fit in memory."""

import sqlite3
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Self

import msgspec

Key = int | str


class Spool[T]:
    """Values filed under keys, in a temporary database that goes when the `with` block ends."""

    def __init__(self, kind: type[T]) -> None:
        self._database = sqlite3.connect("")
        self._database.executescript(
            "PRAGMA journal_mode=OFF; CREATE TABLE item (key, value); CREATE INDEX by_key ON item (key)"
        )
        self._encode = msgspec.msgpack.Encoder().encode
        self._decode = msgspec.msgpack.Decoder(kind).decode

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._database.close()

    def __bool__(self) -> bool:
        return self._database.execute("SELECT 1 FROM item LIMIT 1").fetchone() is not None

    def add(self, key: Key, value: T) -> None:
        self._database.execute("INSERT INTO item VALUES (?, ?)", (key, self._encode(value)))

    def get(self, key: Key) -> list[T]:
        """The key's values, in the order in which they were added."""
        rows = self._database.execute("SELECT value FROM item WHERE key = ? ORDER BY rowid", (key,))
        return [self._decode(value) for (value,) in rows]

    def groups(self) -> Iterator[list[T]]:
        """Each key's values, with the keys in the order in which they first came."""
        rows = self._database.execute(
            "SELECT key, value FROM (SELECT key, min(rowid) AS first FROM item GROUP BY key) "
            "JOIN item USING (key) ORDER BY first, item.rowid"
        )
        for _, group in groupby(rows, itemgetter(0)):
            yield [self._decode(value) for _, value in group]
