"""Recall and median rank, as in section 4 of Schuster et al., with keyword search and SigLIP as baselines.

The data is a folder with images.jsonl, photos/, and queries.jsonl, whose lines have a query's `text`, its
`objects` and `relations`, and its `relevant` photos. What is imported and indexed stays in --home.
"""

import argparse
import json
import math
import os
import statistics
from pathlib import Path

import numpy as np
from PIL import Image

import parsing
from scenegraph.boxes import iou
from scenegraph.graph import Relation, SceneGraph, SceneObject
from scenegraph.labels import canonical, canonical_name, canonical_predicate
from scenegraph.progress import silent
from sceneloom import startup
from tests.sites import Site
from vision import texts
from vision.checkpoints import Checkpoint, precision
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


def report(system, rankings, queries):
    pairs = [(ranking, set(query["relevant"])) for ranking, query in zip(rankings, queries, strict=True)]
    recalls = [
        statistics.mean(len(good & set(found[:k])) / len(good) for found, good in pairs) for k in (1, 5, 10)
    ]
    firsts = [next((n for n, name in enumerate(found, 1) if name in good), math.inf) for found, good in pairs]
    cells = [system, *(f"{100 * recall:.1f}" for recall in recalls), f"{statistics.median(firsts):g}"]
    print("|", " | ".join(cells), "|", flush=True)


def best_first(similarities, names):
    return [[names[place] for place in np.argsort(-row, kind="stable")] for row in similarities]


def true_graph(query):
    relations = tuple(Relation(*relation) for relation in query["relations"])
    return SceneGraph(tuple(map(SceneObject, query["objects"])), relations)


def readings(queries, parsers):
    sentences = [query["text"] for query in queries]
    parsed = {name: parsing.load(name).parse(sentences) for name in parsers}
    yield "Objects only", [SceneGraph(graph.objects) for graph in parsed[parsers[-1]]]
    yield from ((f"{name.capitalize()} parser", graphs) for name, graphs in parsed.items())
    yield "True graph", list(map(true_graph, queries))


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


def siglip(paths, queries):
    tower = SIGLIP.load("SiglipVisionModel").to(precision())
    pictures = (pixels([Image.open(path).convert("RGB")], 224) for path in paths)
    photos = np.concatenate([texts.unit(tower(pixel_values=picture).pooler_output) for picture in pictures])
    sentences = [query["text"] for query in queries]
    asked = np.concatenate(
        [texts.siglip_texts(sentences[n : n + 8], SIGLIP) for n in range(0, len(sentences), 8)]
    )
    return best_first(asked @ photos.T, [path.name for path in paths])


def siglip_2(project, index, queries):
    whole = index.photos["whole"]
    asked = np.stack([texts.sentence(query["text"]) for query in queries])
    names = dict(project.images.values_list("pk", "name"))
    cosines = scores(whole, index.rows, asked) - whole["bias"][index.rows]
    return best_first(cosines, [names[image] for image in index.images[index.rows]])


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
            ranks.append([*right, True].index(True))
    first, three = (np.mean(np.array(ranks) < k) for k in (1, 3))
    print(
        f"\nOf {len(ranks)} objects, {first:.0%} get a right box first, and {three:.0%} among the first three."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--home", type=Path, required=True)
    parser.add_argument("--only", choices=["graphs", "photos"])
    parser.add_argument("--parsers", nargs="+", default=["rule", "classifier", "neural"])
    options = parser.parse_args()
    data, site = options.data.resolve(), Site(options.home.resolve())
    images, queries = lines(data / "images.jsonl"), lines(data / "queries.jsonl")
    os.environ.update(site.environment)
    startup.configure()
    from retrieval.catchup import index_of
    from retrieval.query import Query
    from retrieval.search import SearchOptions, answer_query
    from workspace.queries import project_named

    for slug in [options.only] if options.only else ["graphs", "photos"]:
        site.command("import", data / ("images.jsonl" if slug == "graphs" else "photos"), "--project", slug)
        site.command("index", "--project", slug)
        project = project_named(slug)
        snapshot = index_of(project).finished(project, silent)
        print(f"\n| From the {slug} | R@1 | R@5 | R@10 | Median rank |\n|---|---|---|---|---|")
        if slug == "graphs":
            report("Keywords (BM25)", keywords(images, queries), queries)
        else:
            report("SigLIP", siglip(sorted((data / "photos").iterdir()), queries), queries)
            report("SigLIP 2", siglip_2(project, snapshot.photos, queries), queries)
        for system, graphs in readings(queries, options.parsers):
            answers = (
                answer_query(project, snapshot, Query.of(graph, query["text"]), SearchOptions(limit=DEPTH))
                for graph, query in zip(graphs, queries, strict=True)
            )
            report(system, [[result.image for result in answer.results] for answer in answers], queries)
        if slug == "photos":
            suggestions(project, images, queries)


if __name__ == "__main__":
    main()
