"""Recall and median rank, as in section 4 of Schuster et al., with keyword search and SigLIP as baselines.

The data is a folder with images.jsonl, photos/, and queries.jsonl, whose lines have a query's `text`, its
`objects` and `relations`, and its `relevant` photos. The photos' regions and every vector stay in --home,
so a second run only parses and ranks.
"""

import argparse
import hashlib
import json
import math
import os
import statistics
import sys
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

import parsing
from benchmarks.tables import print_table
from scenegraph.boxes import iou
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.labels import canonical, canonical_name, canonical_predicate
from scenegraph.plurals import counted
from scenegraph.progress import silent
from sceneloom import startup
from tests.sites import Site
from vision import texts
from vision.checkpoints import SIGLIP_2, Checkpoint, hastened
from vision.detection import pixels
from vision.regions import scores

SIGLIP = Checkpoint(
    "google/siglip-base-patch16-224",
    "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
    ("tokenizer.json",),
    pad_id=1,
)
DEPTH = 50


def lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def kept(home, checkpoint, items, encode):
    """A vector for each item, computed on the first run."""
    path = home / f"vectors-{hashlib.sha256(repr((checkpoint, items)).encode()).hexdigest()[:12]}.npy"
    if not path.exists():
        print(f"Encoding {len(items)} items with {checkpoint.name}", file=sys.stderr)
        np.save(path, np.concatenate([encode(items[n : n + 8]) for n in range(0, len(items), 8)]))
    return np.load(path)


def sentence_vectors(home, checkpoint, queries):
    sentences = [query["text"] for query in queries]
    return kept(home, checkpoint, sentences, lambda batch: texts.siglip_texts(batch, checkpoint))


def spare_the_encoder(known):
    """Encoding its sentence is most of a search's time, and no parser changes it."""
    encode = texts.sentence
    texts.sentence = lambda text: known[text] if text in known else encode(text)


def figures(rankings, queries):
    pairs = [(ranking, set(query["relevant"])) for ranking, query in zip(rankings, queries, strict=True)]
    recalls = {
        k: statistics.mean(len(good & set(found[:k])) / len(good) for found, good in pairs)
        for k in (1, 5, 10)
    }
    firsts = [next((n for n, name in enumerate(found, 1) if name in good), math.inf) for found, good in pairs]
    cells = {f"R@{k}": f"{100 * recall:.1f}" for k, recall in recalls.items()}
    return cells | {"Median rank": f"{statistics.median(firsts):g}"}


def best_first(similarities, names):
    return [[names[place] for place in np.argsort(-row, kind="stable")] for row in similarities]


def true_graph(query):
    relations = tuple(Relation(*relation) for relation in query["relations"])
    return counted(SceneGraph(tuple(map(SceneObject, query["objects"])), relations))


def readings(queries, parsers):
    sentences = [query["text"] for query in queries]
    parsed = {name: parsing.load(name).parse(sentences) for name in parsers}
    return {
        "Objects only": [SceneGraph(graph.objects) for graph in parsed[parsers[-1]]],
        **{f"{name.capitalize()} parser": graphs for name, graphs in parsed.items()},
        "True graph": list(map(true_graph, queries)),
    }


def keywords(images, queries):
    """BM25 over each image's names and predicates."""
    from sklearn.feature_extraction.text import CountVectorizer

    def lemmas(text):
        return [canonical_predicate(canonical_name(word)) for word in text.split()]

    labels = [
        [o["name"] for o in image["objects"]] + [r["predicate"] for r in image["relations"]]
        for image in images
    ]
    words = CountVectorizer(analyzer=lemmas)
    counts = words.fit_transform(map(" ".join, labels)).toarray()
    holders, lengths = (counts > 0).sum(axis=0), counts.sum(axis=1, keepdims=True)
    rarity = np.log(1 + (len(images) - holders + 0.5) / (holders + 0.5))
    weights = rarity * counts * 2.2 / (counts + 1.2 * (0.25 + 0.75 * lengths / lengths.mean()))
    asked = words.transform(query["text"].replace("the ", "") for query in queries)
    return best_first(asked @ weights.T, [image["image"] for image in images])


def siglip(home, folder, queries):
    tower = cache(lambda: hastened(SIGLIP.load("SiglipVisionModel")))

    def encode(names):
        pictures = [Image.open(folder / name).convert("RGB") for name in names]
        return texts.unit(tower()(pixel_values=pixels(pictures, 224)).pooler_output)

    names = sorted(path.name for path in folder.iterdir())
    return best_first(sentence_vectors(home, SIGLIP, queries) @ kept(home, SIGLIP, names, encode).T, names)


def siglip_2(project, index, asked):
    whole, names = index.photos["whole"], dict(project.images.values_list("pk", "name"))
    cosines = scores(whole, index.rows, asked) - whole["bias"][index.rows]
    return best_first(cosines, [names[image] for image in index.images[index.rows]])


def searches(project, snapshot, parses, queries):
    from retrieval.query import Query
    from retrieval.search import SearchOptions, answer_query

    @cache  # The parsers mostly agree.
    def ranking(graph, text):
        answer = answer_query(project, snapshot, Query.of(graph, text), SearchOptions(limit=DEPTH))
        return [result.image for result in answer.results]

    def bare(graph):
        objects = tuple(SceneObject(thing.name, thing.attributes, thing.count) for thing in graph.objects)
        return SceneGraph(objects, tuple(Relation(e.subject, e.predicate, e.object) for e in graph.relations))

    for system, graphs in parses.items():
        print(f"Searching the {project.slug}: {system}", file=sys.stderr)
        pairs = zip(graphs, queries, strict=True)
        yield system, [ranking(bare(canonical(graph)), query["text"]) for graph, query in pairs]


def suggestions(project, images, queries):
    """How often a box offered for a query's object, on a relevant photo, is on a thing of that name."""
    from vision.suggestions import suggest_boxes

    digests = dict(project.images.values_list("name", "digest"))
    graphs = {image["image"]: canonical(SceneGraph.from_dict(image)) for image in images}
    ranks = []
    for query in queries:
        name, graph = query["relevant"][0], canonical(true_graph(query))
        for thing, offered in zip(graph.objects, suggest_boxes(project, graph, digests[name]), strict=True):
            boxes = [other.box for other in graphs[name].objects if other.name == thing.name]
            right = [any(iou(candidate.box, box) >= 0.5 for box in boxes) for candidate in offered]
            ranks.append(right.index(True) if any(right) else math.inf)
    first, three = (f"{np.mean(np.array(ranks) < k):.1%}" for k in (1, 3))
    return {"Objects": f"{len(ranks):,}", "The first box is right": first, "One of the first three is": three}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--home", type=Path, required=True)
    parser.add_argument("--only", choices=["graphs", "photos"])
    parser.add_argument("--parsers", nargs="+", default=["rule", "classifier", "neural"])
    options = parser.parse_args()
    data, home = options.data.resolve(), options.home.resolve()
    site, images, queries = Site(home), lines(data / "images.jsonl"), lines(data / "queries.jsonl")
    os.environ.update(site.environment)
    startup.configure()
    startup.migrate()
    from retrieval.catchup import index_of
    from workspace.models.projects import Project

    parses = readings(queries, options.parsers)
    for slug in [options.only] if options.only else ["photos", "graphs"]:
        print(f"Importing and indexing the {slug}", file=sys.stderr)
        site.command("import", data / ("images.jsonl" if slug == "graphs" else "photos"), "--project", slug)
        site.command("index", "--project", slug)
        project = Project.objects.get(slug=slug)
        snapshot = index_of(project).finished(project, silent)
        if slug == "graphs":
            found = {"Keywords (BM25)": keywords(images, queries)}
        else:
            asked = sentence_vectors(home, SIGLIP_2, queries)
            spare_the_encoder({query["text"]: vector for query, vector in zip(queries, asked, strict=True)})
            found = {
                "SigLIP": siglip(home, data / "photos", queries),
                "SigLIP 2": siglip_2(project, snapshot.photos, asked),
            }
        found |= searches(project, snapshot, parses, queries)
        print_table([{f"From the {slug}": system} | figures(found[system], queries) for system in found])
        if slug == "photos":
            print_table([suggestions(project, images, queries)])


if __name__ == "__main__":
    main()
