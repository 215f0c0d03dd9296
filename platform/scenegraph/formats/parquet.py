"""Parquet: the lines of images.jsonl as rows, with typed and nested columns."""

import io
from collections.abc import Iterator
from typing import Any

import msgspec

from scenegraph.errors import InputError
from scenegraph.formats import native
from scenegraph.formats.draft import Draft
from scenegraph.formats.reading import Bundle, naming_faults
from scenegraph.formats.writing import Export
from scenegraph.sources import Source

ROW_GROUP_BYTES = 16 * 2**20
READ_ROWS = 200


def read(bundle: Bundle) -> Iterator[tuple[Source, Draft]]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    for source in bundle.files:
        with naming_faults(source.name), source.open() as file:
            try:
                for batch in pq.ParquetFile(file).iter_batches(READ_ROWS):
                    for row in batch.to_pylist():
                        yield (
                            source,
                            native.draft_of(msgspec.convert(_given(row), native.Line), bundle.report),
                        )
            except pa.ArrowException as error:
                raise InputError(str(error)) from None


def _given(value: Any) -> Any:
    """Parquet has a null wherever JSON leaves a key out. Only a null count means something."""
    if isinstance(value, dict):
        return {key: _given(item) for key, item in value.items() if item is not None or key == "count"}
    return [_given(item) for item in value] if isinstance(value, list) else value


def write(export: Export) -> None:
    import pyarrow.json as pj
    import pyarrow.parquet as pq

    schema = _schema()
    parsing = pj.ParseOptions(explicit_schema=schema, unexpected_field_behavior="ignore")
    with pq.ParquetWriter(export.folder / "images.parquet", schema, compression="zstd") as writer:
        for lines in _row_groups(export):
            # Arrow builds nested columns from JSON several times faster than from Python objects.
            reading = pj.ReadOptions(use_threads=False, block_size=len(lines))
            writer.write_table(pj.read_json(io.BytesIO(lines), reading, parsing))


def _row_groups(export: Export) -> Iterator[bytearray]:
    lines = bytearray()
    for record in export.records():
        lines += msgspec.json.encode(record) + b"\n"
        if len(lines) >= ROW_GROUP_BYTES:
            yield lines
            lines = bytearray()
    if lines:
        yield lines


def _schema() -> Any:
    import pyarrow as pa

    text, whole, real = pa.string(), pa.int32(), pa.float64()
    texts, box = pa.list_(text), pa.list_(real)
    judged = {"confidence": real, "origin": text}
    thing = {"name": text, "attributes": texts, "count": whole, "box": box, "absent": pa.bool_(), "key": text}
    thing |= {"span": pa.list_(pa.int64()), **judged, "attribute_origins": texts, "box_origin": text}
    relation = {"subject": whole, "predicate": text, "object": whole, **judged}
    graph = {"objects": pa.list_(pa.struct(thing)), "relations": pa.list_(pa.struct(relation))}
    sentence = {
        "text": text,
        "graph": pa.struct(graph | {"models": texts}),
        "author": text,
        "grounded_by": texts,
        "region": box,
    }
    image = {"image": text, "width": whole, "height": whole, "split": text, **graph}
    return pa.schema(
        image | {"sentences": pa.list_(pa.struct(sentence)), "file": text, "size_assumed": pa.bool_()}
    )
