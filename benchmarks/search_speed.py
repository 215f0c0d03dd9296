"""Search at scale: against SQL joins and over HTTP for annotated images, and over HTTP for indexed photos.

`graphs` repeats the graphs of an images.jsonl. `photos` repeats the regions that search_quality.py left in
its home, and asks its queries.
"""

import argparse
import json
import os
import random
import sqlite3
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import numpy as np

import vision
from benchmarks import workload
from benchmarks.tables import print_table
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.labels import canonical
from scenegraph.progress import silent
from sceneloom import startup
from tests.sites import Site

SCHEMA = """
CREATE TABLE objects (id INTEGER PRIMARY KEY, image INTEGER, name INTEGER);
CREATE TABLE relations (subject INTEGER, predicate INTEGER, object INTEGER);
"""
INDEXES = """
CREATE INDEX by_name ON objects (name, id, image);
CREATE INDEX by_subject ON relations (subject, predicate, object);
CREATE INDEX by_object ON relations (object, predicate, subject);
CREATE INDEX by_predicate ON relations (predicate, subject, object);
ANALYZE;
"""
AWKWARD = {
    "Empty": "",
    "Nonsense": "xqzvw blorptch",
    "10,000 characters": "a man on a horse and " * 500,
    "15 objects": " near ".join(
        "man dog cat bus car tree kite horse table chair window boat sheep clock train".split()
    ),
    "Twenty of one thing": "twenty windows on a building",
}


def sampled_query(graphs, rng):
    """One to three relations of one image that hang together."""
    while True:
        graph, size = rng.choice(graphs), rng.randint(1, 3)
        left = [edge for edge in graph.relations if edge.subject != edge.object]
        edges, ends = [], []
        while len(edges) < size and (
            near := [e for e in left if not ends or {e.subject, e.object} & {*ends}]
        ):
            edges.append(edge := rng.choice(near))
            left.remove(edge)
            ends += [end for end in (edge.subject, edge.object) if end not in ends]
        if len(edges) == size:
            relations = (Relation(ends.index(e.subject), e.predicate, ends.index(e.object)) for e in edges)
            return SceneGraph(tuple(SceneObject(graph.objects[end].name) for end in ends), tuple(relations))


def sentence(query):
    mentioned = set()

    def name(end):
        article = "the" if end in mentioned else "a"
        mentioned.add(end)
        return f"{article} {query.objects[end].name}"

    def verb(predicate):
        word, space, rest = predicate.partition(" ")
        is_verb = predicate == "have" or (
            word in "carry cover eat hang hold lay ride sit stand walk watch wear".split()
        )
        return (
            {"have": "has", "carry": "carries", "watch": "watches"}.get(word, f"{word}s") + space + rest
            if is_verb
            else f"is {predicate}"
        )

    return ". ".join(f"{name(e.subject)} {verb(e.predicate)} {name(e.object)}" for e in query.relations)


class Tables:
    """The rival: SQLite in memory, with labels as integers and covering indexes."""

    def __init__(self, graphs):
        self.labels, self.database = {}, sqlite3.connect(":memory:")
        objects, relations = [], []
        for image, graph in graphs:
            first = len(objects)
            objects += [(first + n, image, self.label(thing.name)) for n, thing in enumerate(graph.objects)]
            relations += [
                (first + e.subject, self.label(e.predicate), first + e.object) for e in graph.relations
            ]
        self.database.executescript(SCHEMA)
        self.database.executemany("INSERT INTO objects VALUES (?, ?, ?)", objects)
        self.database.executemany("INSERT INTO relations VALUES (?, ?, ?)", relations)
        self.database.executescript(INDEXES)

    def label(self, text):
        return self.labels.setdefault(text, len(self.labels))

    def matches(self, query):
        tables = [f"objects o{n}" for n in range(len(query.objects))]
        tests = [f"o{n}.name = {self.label(thing.name)}" for n, thing in enumerate(query.objects)]
        tests += [f"o{a}.id != o{b}.id" for b in range(len(query.objects)) for a in range(b)]
        for n, edge in enumerate(query.relations):
            tables.append(f"relations r{n}")
            tests += [f"r{n}.subject = o{edge.subject}.id", f"r{n}.object = o{edge.object}.id"]
            tests.append(f"r{n}.predicate = {self.label(edge.predicate)}")
        statement = f"SELECT DISTINCT o0.image FROM {', '.join(tables)} WHERE {' AND '.join(tests)}"
        return [image for (image,) in self.database.execute(statement)]


def timed(title, work, inputs, clock=time.process_time):
    """What the work gave, and a row of its times."""
    print(title, file=sys.stderr)
    results, cpu, wall = [], [], []
    for one in inputs:
        starts = clock(), time.perf_counter()
        results.append(work(one))
        cpu.append(clock() - starts[0])
        wall.append(time.perf_counter() - starts[1])
    return results, {"Work": title, "Queries": f"{len(results):,}"} | {
        f"{kind} p{which}, ms": workload.percentile(times, which)
        for kind, times in (("CPU", cpu), ("Elapsed", wall))
        for which in (50, 95)
    }


def over_http(site, project, rows, sentences):
    """Print the rows so far, one more for each list of sentences, and a table of awkward queries."""
    token = site.command("token", "reader", "--project", project.slug, "--role", "viewer").stdout.strip()
    with site, site.client(token) as api:

        def ask(text):
            api.get(f"projects/{project.slug}/search", params={"q": text}).raise_for_status()

        def server_clock():  # Linux numbers a process's CPU clock like this.
            return time.clock_gettime(~site.process.pid << 3 | 2)

        def cost(text):
            start = server_clock()
            ask(text)
            return round(1000 * (server_clock() - start))

        ask("a green giraffe beside a striped gondola")  # Loads the models.
        print_table(rows + [timed(title, ask, some, server_clock)[1] for title, some in sentences.items()])
        print_table([{"Query": title, "CPU, ms": cost(text)} for title, text in AWKWARD.items()])


def built(project):
    from retrieval.catchup import index_of

    start, index = time.process_time(), index_of(project)
    snapshot = index.finished(project, silent)
    seconds, size = time.process_time() - start, sum(path.stat().st_size for path in index.folder.iterdir())
    cells = {"Images": f"{project.images.count():,}", "Index, MB": f"{size / 1e6:.1f}"}
    print_table([cells | {"Built from the database in, CPU-seconds": f"{seconds:.1f}"}])
    return snapshot


def time_graphs(site, project, options):
    from annotation.models.images import Image
    from retrieval.graphs import rank_exact
    from retrieval.query import Query
    from retrieval.search import SearchOptions, answer_query

    graphs = [canonical(SceneGraph.from_json(line)) for line in options.data.read_bytes().splitlines()]
    repeated = list(islice(cycle(graphs), options.count or 108_000))
    rows = (
        Image(project=project, name=f"{n}.jpg", split="train", graph=graph)
        for n, graph in enumerate(repeated)
    )
    images = Image.objects.bulk_create(rows, batch_size=2000)
    snapshot = built(project)
    tables = Tables((image.pk, image.graph) for image in images)
    rng = random.Random(0)
    queries = [sampled_query(graphs, rng) for _ in range(options.queries)]
    expected, joins = timed("SQL joins, all exact matches", tables.matches, queries)
    [part] = snapshot.parts
    found, exact = timed(
        "Index, all exact matches", lambda query: rank_exact(part, Query.of(query)).images, queries
    )
    assert all(sorted(ours.tolist()) == sorted(theirs) for ours, theirs in zip(found, expected, strict=True))
    _, page = timed(
        "Index, a ranked page with near matches",
        lambda query: answer_query(project, snapshot, Query.of(query), SearchOptions()),
        queries,
    )
    over_http(site, project, [joins, exact, page], {"HTTP, with parsing": map(sentence, queries)})


def time_photos(site, project, options):
    from annotation.models.images import Image
    from retrieval.models import IndexedPhoto
    from vision.regions import RECORD
    from vision.store import save_regions

    stored = sorted(options.home.glob(f"files/projects/*/regions/{vision.VERSION}/*/*"))
    rows = [
        Image(project=project, name=f"{n}.jpg", digest=f"{n:064x}") for n in range(options.count or 10_000)
    ]
    images = Image.objects.bulk_create(rows, batch_size=2000)
    for image, path in zip(images, cycle(stored)):
        save_regions(project, image.digest, np.fromfile(path, RECORD))
    IndexedPhoto.objects.bulk_create(
        IndexedPhoto(project=project, image=image, version=vision.VERSION, revision=image.pk)
        for image in images
    )
    built(project)
    asked = [json.loads(line)["text"] for line in options.data.read_text().splitlines()]
    rng = random.Random(0)
    sentences = {
        "HTTP, the data's queries": rng.sample(asked, min(options.queries, len(asked))),
        "HTTP, three objects, two with attributes": [workload.sentence(rng) for _ in range(20)],
    }
    over_http(site, project, [], sentences)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["graphs", "photos"])
    parser.add_argument("--data", type=Path, required=True, help="images.jsonl, or for photos queries.jsonl")
    parser.add_argument("--home", type=Path, help="for photos")
    parser.add_argument("--count", type=int, help="default: 108,000 graphs, or 10,000 photos")
    parser.add_argument("--queries", type=int, default=1000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        site = Site(home)
        os.environ.update(site.environment)
        startup.configure()
        startup.migrate()
        from workspace.actions.projects import create_project

        (time_graphs if options.kind == "graphs" else time_photos)(site, create_project("Large"), options)


if __name__ == "__main__":
    main()
