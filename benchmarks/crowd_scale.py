"""CPU for one next-and-submit cycle, with and without crowd settings, as a project grows.

python -m benchmarks.crowd_scale [--sizes 2000 200000]

Requests go through Django's test client in this process, so its cost is counted and the web server's is not.
"""

import argparse
import statistics
import time
from collections import defaultdict

from benchmarks.crowd import scratch_installation
from benchmarks.tables import print_table
from benchmarks.workload import GRAPH
from scenegraph.graph import SceneGraph

TEXT = "a man in a red shirt riding a brown horse"
GOLD, WORKERS, ROUNDS = 200, 20, 20
PAGES = {
    "The review queue": "/api/v1/projects/{}/review",
    "The dashboard": "/p/{}/crowd/",
    "The dashboard again": "/p/{}/crowd/",
    "Bonus files": "/p/{}/crowd/bonuses/",
}


def copies(row, count, **columns):
    """Copy a row quickly. `columns` are SQL in the copy's number `n`."""
    from workspace import sql

    table = row._meta.db_table
    names = [field.column for field in row._meta.concrete_fields if not field.primary_key]
    quoted, values = [f'"{name}"' for name in names], [columns.get(name, f'"{name}"') for name in names]
    sql.rows(
        f"""INSERT INTO {table} ({", ".join(quoted)})
        WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})
        SELECT {", ".join(values)} FROM numbers, {table} WHERE id = {row.pk}"""
    )


def build(size):
    """A project of this many sentences, ten to an image. Half are answered and paid, and half wait."""
    from annotation.models.images import Image, Sentence
    from annotation.models.tasks import Slot
    from tests.crowds import set_terms
    from tests.support import Person
    from workspace.actions.projects import create_project

    project = create_project(f"Size {size}")
    owner, veteran = Person(f"owner{size}", project, "owner"), Person(f"veteran{size}", project, "worker")
    owner.send("patch", "", {"suggestions": False, "sentences_per_image": 0})
    set_terms(owner, rates={"ground": "0.05"})
    image = Image.objects.create(project=project, name="0", digest="0", suffix="jpg", width=640, height=480)
    sentence = Sentence.objects.create(image=image, text=TEXT)
    slot = Slot.objects.create(project=project, kind="ground", image=image, sentence=sentence, rank=0)
    copies(image, size // 10 + GOLD, name="n", digest="n")
    copies(sentence, size, image_id=f"{image.pk} + (n + 9) / 10")
    copies(sentence, GOLD, image_id=f"{image.pk + size // 10} + n")
    half = size // 2
    copies(
        slot, half, image_id=f"{image.pk} + (n + {half} + 9) / 10", sentence_id=f"{sentence.pk + half} + n"
    )
    veteran.ground(GRAPH)
    answer = project.assignments.get()
    earlier = "datetime(finished_at, '-' || n || ' seconds')"
    copies(
        answer,
        half,
        image_id=f"{image.pk} + (n + 9) / 10",
        sentence_id=f"{sentence.pk} + n",
        finished_at=earlier,
    )
    copies(project.ledger.get(), half, reference="n")
    gold = Sentence.objects.filter(pk__gt=sentence.pk + size)
    gold.update(graph=SceneGraph.from_dict(GRAPH))
    return owner, gold


def cycles(owner, label):
    """The median milliseconds of `next` and the submit together, for each purpose of task."""
    from tests.support import Person

    project, times = owner.project, defaultdict(list)
    people = [Person(f"{label[:2]}-{project.pk}-{n}", project, "worker") for n in range(WORKERS)]
    for person in people * ROUNDS:
        start = time.process_time()
        task = person.next("ground")
        assert person.submit(task, graph=GRAPH).status_code == 200
        spent = time.process_time() - start
        times[project.assignments.get(pk=task["id"]).purpose].append(spent)
    return {
        f"Next and submit, {label}, {purpose}": 1000 * statistics.median(spent)
        for purpose, spent in sorted(times.items(), reverse=True)
    }


def measure(size):
    from annotation.actions.gold import add_gold
    from tests.crowds import set_terms
    from workspace import sql

    with sql.write_transaction():
        owner, gold = build(size)
    sql.update(owner.project, runs_crowd=False)
    figures = cycles(owner, "no crowd settings")
    set_terms(owner, budget="1000000")
    add_gold(owner.project, gold)
    figures |= cycles(owner, "with gold and a budget")
    owner.browser.get(f"/p/{owner.project.slug}/crowd/terms/")  # Loads the templates.
    for title, path in PAGES.items():
        start = time.process_time()
        assert owner.browser.get(path.format(owner.project.slug)).status_code == 200
        figures[title] = 1000 * (time.process_time() - start)
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[2000, 200_000])
    sizes = parser.parse_args().sizes
    with scratch_installation():
        columns = {f"{size:,} sentences": measure(size) for size in sizes}
    titles = next(iter(columns.values()))
    print_table(
        [{"Work": title} | {size: f"{ms[title]:,.1f} ms" for size, ms in columns.items()} for title in titles]
    )


if __name__ == "__main__":
    main()
