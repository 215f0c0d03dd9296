"""Label files to import, and ways to see what a project then holds."""

import json

from annotation.actions.imports import ImportOptions, import_files
from annotation.queries.graphs import merged_records
from scenegraph.progress import silent
from tests.support import sources

RIDER = {
    "image": "rider.jpg",
    "width": 320,
    "height": 240,
    "objects": [
        {"name": "Man", "box": [100, 20, 80, 150]},
        {"name": "horses", "attributes": ["brown"], "box": [60, 100, 220, 130]},
    ],
    "relations": [{"subject": 0, "predicate": "riding", "object": 1}],
}


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def as_bytes(content):
    if isinstance(content, dict | list):
        content = json.dumps(content)
    return content.encode() if isinstance(content, str) else content


def bring(project, files, progress=silent, **options):
    """Import files given as bytes, text or JSON values."""
    given = sources({name: as_bytes(content) for name, content in files.items()})
    return import_files(project, given, progress, ImportOptions(**options))


def held(project):
    return {record.image: record for _, record in merged_records(project, project.images.all())}


def boxes(record):
    return [(thing.name, thing.box) for thing in record.objects]


def triples(graph):
    return {
        (graph.objects[r.subject].name, r.predicate, graph.objects[r.object].name) for r in graph.relations
    }


def said(text, *names, relation=None):
    """A grounded sentence. An object's box depends on its name alone, so sentences agree about it."""
    objects = [
        {"name": words[-1], "attributes": words[:-1], "box": [10 * len(words[-1]), 10, 50, 50]}
        for words in map(str.split, names)
    ]
    relations = [{"subject": 0, "predicate": relation, "object": 1}] if relation else []
    return {"text": text, "graph": {"objects": objects, "relations": relations}}
