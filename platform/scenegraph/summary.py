"""What the explorer keeps of one image, so that it needn't read every graph to draw a page."""

from collections import Counter

from msgspec import Struct

from scenegraph.assembly import assemble
from scenegraph.frequency import LabelCounts, unsaid
from scenegraph.graph import SceneGraph
from scenegraph.records import ImageRecord

# A term is a label after the first letter of its kind: "ohorse", "abrown", "rride".
Term = str


class Summary(Struct, array_like=True, gc=False):
    # How often each term is used, as the filter on rare labels counts.
    uses: dict[Term, int] = {}
    # The terms that must all be common enough for each grounded sentence to pass that filter.
    sentences: list[list[Term]] = []
    # The same for the imported objects and facts that no sentence states.
    loose: list[list[Term]] = []
    # How many facts each grounded sentence added to those of the sentences before it.
    gains: list[int] = []


def summarise(collected: ImageRecord, overlap: float) -> Summary:
    """Takes a record that has canonical labels and is not yet merged."""
    counts = LabelCounts()
    rest, mentioned = unsaid(collected, overlap)
    counts.add_parts(collected, rest, mentioned)
    uses = {
        kind + label: count
        for kind, labels in [("o", counts.names), ("a", counts.attributes), ("r", counts.predicates)]
        for label, count in labels.items()
        if count
    }
    names = ["o" + thing.name for thing in rest.objects]
    loose = [[name] for name in {name for index, name in enumerate(names) if index not in mentioned}]
    loose += [[names[index], "a" + label] for index in mentioned for label in rest.objects[index].attributes]
    loose += [
        [names[r.subject], "r" + r.predicate, names[r.object]]
        for r in rest.relations
        if r.subject in mentioned and r.object in mentioned
    ]
    graphs = [sentence.graph for sentence in collected.sentences if sentence.graph]
    gains = _gains(assemble(collected, overlap)) if graphs else []
    return Summary(uses, [_terms(graph) for graph in graphs], loose, gains)


def _terms(graph: SceneGraph) -> list[Term]:
    terms = {"o" + thing.name for thing in graph.objects}
    terms.update("a" + label for thing in graph.objects for label in thing.attributes)
    return list(terms.union("r" + relation.predicate for relation in graph.relations))


def _gains(merged: ImageRecord) -> list[int]:
    """A fact is an object in the picture, an attribute of one, or a relation between two."""
    known: set[tuple[str | None, ...]] = set()
    gains = []
    for graph in (sentence.graph for sentence in merged.sentences if sentence.graph):
        before, keys = len(known), [thing.key for thing in graph.objects]
        known.update(
            (thing.key, label) for thing in graph.objects if thing.key for label in (None, *thing.attributes)
        )
        known.update(
            (keys[r.subject], r.predicate, keys[r.object])
            for r in graph.relations
            if keys[r.subject] and keys[r.object]
        )
        gains.append(len(known) - before)
    return gains


def last_min_counts(summaries: list[Summary], uses: dict[Term, int]) -> tuple[Counter[int], Counter[int]]:
    """How many sentences, and how many images, have each --min-count as the highest that keeps them."""
    sentences: Counter[int] = Counter()
    images: Counter[int] = Counter()
    for summary in summaries:
        rarest = [min([uses.get(term, 0) for term in terms]) for terms in summary.sentences + summary.loose]
        sentences.update(rarest[: len(summary.sentences)])
        images[max(rarest, default=0)] += 1
    return sentences, images
