"""What the explorer asks of the label index."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct, json

from annotation.label_index import LabelIndex, Status, read_summary, token
from annotation.models.datasets import LabelKind
from annotation.queries.vocabulary import canonical_labels, merged_labels
from scenegraph.records import Split
from scenegraph.spelling import likely_duplicates
from scenegraph.summary import Summary, last_min_counts

MIN_COUNTS = [*range(1, 51), *range(55, 101, 5), 150, 200, 300, 500, 1000]
# Past this many sentences and loose objects, what a --min-count would keep is estimated from a sample.
MOST_SAMPLED = 25_000
MOST_COMPARED = 20_000
MOST_POSITIONS = 30


class ImageFilter(Struct):
    """An image must have all of these. Labels are matched in their canonical form."""

    object: str = ""
    attribute: str = ""
    relation: str = ""
    split: Split | Literal[""] = ""
    status: Status | None = None
    name: str = ""  # Any part of it.

    def __bool__(self) -> bool:
        return any([self.object, self.attribute, self.relation, self.split, self.status, self.name])


def matching_images(index: LabelIndex, wanted: ImageFilter) -> Sequence[int]:
    """The ids of the images that pass a filter, oldest first."""
    merged = merged_labels(index.project)
    terms = [
        kind[0] + merged[kind].get(label, label)
        for kind in LabelKind.values
        for label in canonical_labels(kind, getattr(wanted, kind))
    ]
    terms += [mark + value for mark, value in [("/", wanted.split), ("?", wanted.status)] if value]
    named = "SELECT id FROM image WHERE instr(name, ?)", wanted.name.strip().casefold()
    if not terms:
        return [pk for (pk,) in index.rows(*named)]
    query = " ".join(map(token, terms))
    found = [
        pk for (pk,) in index.rows("SELECT rowid FROM search WHERE search MATCH ? ORDER BY rowid", query)
    ]
    return sorted(set(found).intersection(pk for (pk,) in index.rows(*named))) if wanted.name else found


class LabelUse(Struct):
    label: str
    uses: int
    images: int


def labels_by_use(
    index: LabelIndex, kind: str, limit: int, offset: int = 0, containing: str = ""
) -> list[LabelUse]:
    statement = "SELECT label, uses, images FROM label WHERE kind = ? AND instr(label, ?) "
    statement += "ORDER BY uses DESC, label LIMIT ? OFFSET ?"
    return [
        LabelUse(*row) for row in index.rows(statement, kind[0], containing.strip().lower(), limit, offset)
    ]


def count_labels(index: LabelIndex, kind: str, containing: str = "") -> int:
    statement = "SELECT count(*) FROM label WHERE kind = ? AND instr(label, ?)"
    return int(index.rows(statement, kind[0], containing.strip().lower())[0][0])


class MergeProposal(Struct):
    label: str
    uses: int
    target: str
    target_uses: int
    reason: str


def merge_proposals(index: LabelIndex, kind: str) -> list[MergeProposal]:
    uses = {found.label: found.uses for found in labels_by_use(index, kind, MOST_COMPARED)}
    return [
        MergeProposal(label, uses[label], target, uses[target], reason)
        for label, target, reason in likely_duplicates(uses, nouns=kind == LabelKind.OBJECT)
    ]


class Gain(Struct):
    """What the nth grounded sentence of an image adds, on average."""

    sentence: int
    images: int
    new_facts: float


def gains(index: LabelIndex) -> list[Gain]:
    rows = index.rows("SELECT * FROM gain WHERE images > 0 ORDER BY position LIMIT ?", MOST_POSITIONS)
    return [Gain(position, images, round(facts / images, 2)) for position, images, facts in rows]


class Kept(Struct):
    min_count: int
    images: int
    grounded_sentences: int
    # The labels of each kind that are used this often.
    objects: int
    attributes: int
    relations: int


class FilterPreview(Struct):
    steps: list[Kept]
    estimated: bool


def filter_preview(index: LabelIndex) -> FilterPreview:
    """What a release would keep at each --min-count."""
    [(total,)] = index.rows("SELECT count(*) FROM image")
    sample = _sample(index)
    terms: set[str] = set().union(
        *(terms for summary in sample for terms in summary.sentences + summary.loose)
    )
    uses = index.rows(
        "SELECT value, uses FROM json_each(?) CROSS JOIN label "
        "ON kind = substr(value, 1, 1) AND label = substr(value, 2)",
        json.encode(terms).decode(),
    )
    sentences, images = last_min_counts(sample, dict(uses))
    scale = total / (len(sample) or 1)
    [(withheld,)] = index.rows(
        "SELECT count(*) FROM search WHERE search MATCH ?", token(f"?{Status.WITHHELD}")
    )
    [(grounded,)] = index.rows("SELECT coalesce(sum(images), 0) FROM gain")
    labels = [
        dict(index.rows("SELECT uses, count(*) FROM label WHERE kind = ? GROUP BY uses", kind[0]))
        for kind in LabelKind.values
    ]

    def reaching(highest: Mapping[int, int], min_count: int) -> int:
        return sum([number for count, number in highest.items() if count >= min_count])

    steps = [
        Kept(
            n,
            round(scale * reaching(images, n)) if n > 1 else total - withheld,
            round(scale * reaching(sentences, n)) if n > 1 else grounded,
            *(reaching(counts, n) for counts in labels),
        )
        for n in MIN_COUNTS
    ]
    return FilterPreview(steps, estimated=len(sample) < total)


def _sample(index: LabelIndex) -> list[Summary]:
    summaries, size = [], 0
    # Multiplying by the golden ratio spreads the sample evenly over the project.
    for (pk,) in index.database.execute("SELECT id FROM image ORDER BY id * 2654435769 % 4294967296"):
        summaries.append(read_summary(index.rows("SELECT value FROM summary WHERE id = ?", pk)[0][0]))
        size += 1 + len(summaries[-1].sentences) + len(summaries[-1].loose)
        if size > MOST_SAMPLED:
            break
    return summaries
