"""A simulated crowd grounds VRD's queries through the worker API, under three policies.

python -m benchmarks.crowd --data FOLDER_WITH_images.jsonl_queries.jsonl_AND_photos
"""

import argparse
import os
import random
import sys
import tempfile
from collections import Counter
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from benchmarks.simulated_workers import CAREFUL, SLOPPY, SPAMMER, SimulatedWorker, grounded_queries
from benchmarks.tables import print_table
from scenegraph.boxes import iou
from scenegraph.graph import SceneGraph
from scenegraph.labels import canonical
from scenegraph.metrics import Overlap, pooled
from scenegraph.progress import silent
from scenegraph.records import ImageRecord, SentenceRecord
from scenegraph.sources import sources_at
from sceneloom import startup

# The redundancy setting, and whether gold is loaded. The last is what `import --gold` gives by default.
POLICIES = {"one answer": (1, False), "three-way majority": (3, False), "adaptive, with gold": (None, True)}


@contextmanager
def scratch_installation():
    """Django, on a new SQLite database, ready for its test client."""
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SCENELOOM_HOME=home, DATABASE_URL="", REDIS_URL="", SCENELOOM_S3_BUCKET="")
        startup.configure()
        startup.migrate()
        from django.conf import settings

        settings.ALLOWED_HOSTS.append("testserver")
        yield


def relations_found(graph, truth):
    """A relation is right when its three labels are, and both of its boxes have an IoU of at least 0.5."""
    found, wanted = canonical(graph or SceneGraph()), canonical(SceneGraph.from_dict(truth))

    def same(ours, theirs):
        ends = [
            (found.objects[a], wanted.objects[b])
            for a, b in ((ours.subject, theirs.subject), (ours.object, theirs.object))
        ]
        return ours.predicate == theirs.predicate and all(
            a.name == b.name and iou(a.box, b.box) >= 0.5 for a, b in ends
        )

    matched = sum(any(same(ours, theirs) for ours in found.relations) for theirs in wanted.relations)
    return Overlap(matched, len(found.relations), len(wanted.relations))


def load(project, work, gold):
    from annotation.actions.gold import add_gold
    from annotation.actions.imports import import_records
    from annotation.actions.slots import settle_project
    from annotation.models.images import Sentence

    sentences = {}
    for tasks, grounded in ((work, False), (gold, True)):
        for image, text, graph in tasks:
            known = SceneGraph.from_dict(graph) if grounded else None
            sentences.setdefault(image["image"], []).append(SentenceRecord(text, known))
    import_records(project, [ImageRecord(name, sentences=tuple(found)) for name, found in sentences.items()])
    add_gold(project, Sentence.objects.filter(graph__isnull=False))
    settle_project(project)


def hire(project, tasks, count, seed):
    from tests.support import Person

    names = sorted({thing["name"] for _, _, graph in tasks for thing in graph["objects"]})
    predicates = sorted({relation["predicate"] for _, _, graph in tasks for relation in graph["relations"]})
    tempers = [temper for temper in (CAREFUL, SLOPPY, SPAMMER) for _ in range(round(temper.share * count))]
    return {
        Person(f"worker{n}", project, "worker"): SimulatedWorker(
            temper, random.Random(f"{seed} {n}"), names, predicates
        )
        for n, temper in enumerate(tempers)
    }


def work_until_done(crowd, tasks, rng):
    """Workers take turns at random until none is given a task. Gives each one's tasks, and who was paused."""
    truths = {(image["image"], text): (graph, image) for image, text, graph in tasks}
    done, paused, waiting = Counter(), set(), list(crowd)
    while waiting:
        person = rng.choice(waiting)
        response = person.send("post", "next", {"kind": "ground"})
        if response.status_code != 200:
            assert response.status_code in (204, 403), response.content
            paused.update([person] * (response.status_code == 403))
            waiting.remove(person)
            continue
        task = response.json()
        answer = crowd[person].answer(*truths[task["image"]["name"], task["sentence"]])
        assert person.submit(task, graph=answer).status_code == 200
        done[person] += 1
        waiting = [person for person in crowd if person not in paused]
    return done, paused


def simulate(tasks, policy, seed, options):
    from django.conf import settings
    from django.db import transaction

    from annotation.actions.settings import change_settings
    from annotation.models.images import Sentence
    from workspace.models.projects import Project

    rng, (redundancy, with_gold) = random.Random(seed), POLICIES[policy]
    chosen = rng.sample(tasks, options.sentences + options.gold)
    work, gold = chosen[: options.sentences], chosen[options.sentences :]
    settings.SECRET_KEY = f"simulation {seed}"  # It decides when gold comes.
    with transaction.atomic():
        project = Project.objects.get()
        change_settings(project, {"redundancy": redundancy})
        load(project, work, gold if with_gold else [])
        crowd = hire(project, tasks, options.workers, seed)
        done, paused = work_until_done(crowd, chosen, rng)
        graphs = {
            (name, text): graph
            for name, text, graph in Sentence.objects.values_list("image__name", "text", "graph")
        }
        found = pooled(relations_found(graphs[image["image"], text], truth) for image, text, truth in work)
        transaction.set_rollback(True)
    fates = [(worker.temper, person in paused, done[person]) for person, worker in crowd.items()]
    return found, fates


def policy_row(policy, runs, sentences):
    each = [found.f1 for found, _ in runs]
    paid = sum(tasks for _, fates in runs for *_, tasks in fates) / len(runs) / sentences
    f1 = pooled(found for found, _ in runs).f1
    return {
        "Policy": policy.capitalize(),
        "Relation F1": f"{f1:.3f}",
        "Range over seeds": f"{min(each):.3f} to {max(each):.3f}",
        "Paid tasks a sentence": f"{paid:.2f}",
    }


def temper_row(temper, runs):
    theirs = [(paused, tasks) for _, fates in runs for kind, paused, tasks in fates if kind is temper]
    stopped = sorted(tasks for paused, tasks in theirs if paused)
    median, most = (stopped[len(stopped) // 2], stopped[-1]) if stopped else ("", "")
    return {
        "Workers": temper.name.capitalize(),
        "Paused": f"{len(stopped)} of {len(theirs)}",
        "After this many tasks (median)": median,
        "At most": most,
    }


def report(results, sentences):
    print_table([policy_row(policy, runs, sentences) for policy, runs in results.items()])
    for runs in (runs for policy, runs in results.items() if POLICIES[policy][1]):
        print_table([temper_row(temper, runs) for temper in (CAREFUL, SLOPPY, SPAMMER)])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--seeds", type=int, nargs="+", default=[101, 102, 103])
    parser.add_argument("--policies", nargs="+", choices=POLICIES, default=list(POLICIES))
    parser.add_argument("--sentences", type=int, default=1000)
    parser.add_argument("--gold", type=int, default=60)
    parser.add_argument("--workers", type=int, default=40)
    options = parser.parse_args()
    with scratch_installation():
        from annotation.actions.imports import import_files
        from annotation.actions.settings import change_settings
        from workspace.actions.projects import create_project

        project = create_project("Simulation")
        # These workers answer from the true graph, so they would not read a suggestion.
        change_settings(project, {"sentences_per_image": 0, "suggestions": False})
        import_files(project, sources_at(options.data / "photos"), silent)
        tasks = list(grounded_queries(options.data))
        results = {policy: [] for policy in options.policies}
        for policy, seed in product(options.policies, options.seeds):
            print(f"{policy}, seed {seed}", file=sys.stderr)
            results[policy].append(simulate(tasks, policy, seed, options))
    report(results, options.sentences)


if __name__ == "__main__":
    main()
