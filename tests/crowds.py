"""Projects with work, gold and terms, for tests of the paid crowd."""

import json
from copy import deepcopy

from annotation.actions.imports import ImportOptions, import_files
from annotation.actions.settings import change_settings
from annotation.models.images import Sentence
from annotation.queries.graphs import changed_since
from scenegraph.progress import silent
from tests.support import MAN_ON_HORSE, photo, sources

TEXT = "a man riding a brown horse"
RIGHT = MAN_ON_HORSE
SPAM = {
    "objects": [{"name": "man", "box": [0, 0, 20, 20]}, {"name": "horse", "box": [290, 0, 25, 25]}],
    "relations": [{"subject": 0, "predicate": "riding", "object": 1}],
}


def varied(predicate="riding", man=None, **horse):
    """The right graph, with another predicate, box for the man, or fields for the horse."""
    graph = deepcopy(RIGHT)
    graph["relations"][0]["predicate"] = predicate
    graph["objects"][0]["box"] = man or graph["objects"][0]["box"]
    graph["objects"][1] |= horse
    return graph


def dataset(prefix, count, graph=None, texts=(TEXT,)):
    """The files of photos that have these sentences."""
    files = {f"{prefix}-{n:03}.jpg": photo() for n in range(count)}
    sentences = [{"text": text, "graph": graph} for text in texts]
    lines = [json.dumps({"image": name, "sentences": sentences} | (graph or {})) for name in files]
    return files | {"images.jsonl": "\n".join(lines).encode()}


def fill(project, work=1, gold=0, texts=(TEXT,), **settings):
    """Gold images are named gold-N, which only the test knows."""
    change_settings(project, {"suggestions": False, "sentences_per_image": 0} | settings)
    if work:
        import_files(project, sources(dataset("work", work, texts=texts)), silent)
    if gold:
        import_files(project, sources(dataset("gold", gold, RIGHT)), silent, ImportOptions(gold=True))
    project.refresh_from_db()


def is_gold(task):
    return task["image"]["name"].startswith("gold")


def ask(person, kind="ground"):
    """The status of `next`, and its reason."""
    response = person.send("post", "next", {"kind": kind})
    return response.status_code, response.get("Sceneloom-Reason")


def keep_grounding(person, graph, most=100):
    """The tasks done, until there are no more."""
    tasks = []
    while len(tasks) < most and ask(person)[0] == 200:
        tasks.append(person.ground(graph))
    return tasks


def ok(response):
    assert response.status_code < 300, response.content
    return response.json() if response.get("Content-Type") == "application/json" else None


def refused(response):
    assert response.status_code == 422, response.content
    return response.json()["detail"]


def set_terms(owner, **terms):
    ok(owner.send("patch", "terms", terms))
    owner.project.refresh_from_db()


def decide(reviewer, task, decision, **more):
    return reviewer.send("post", f"review/{task['id']}", {"decision": decision, **more})


def decide_on(reviewer, worker, decision, **more):
    ok(reviewer.send("post", f"workers/{worker.member.pk}/decisions", {"decision": decision, **more}))


def statement(person):
    return ok(person.send("get", "me"))["statement"]


def work_graph():
    return Sentence.objects.get(image__name__startswith="work").graph


def searchable(project, revision=0):
    """The names of the objects that search has for each image that changed."""
    changes = [change.record for change in changed_since(project, revision) if change.record]
    return {record.image: [thing.name for thing in record.objects] for record in changes}
