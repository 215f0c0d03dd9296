"""Fit the classifier parser to sentences and their graphs (section 3.3.3)."""

from collections import Counter
from collections.abc import Callable, Sequence

from parsing.classifier.alignment import ATTRIBUTE, IS, NONE, OBJECT, SAME, Alignment, align
from parsing.classifier.features import Candidates, Pair, vectors
from parsing.classifier.maxent import Maxent
from parsing.classifier.parser import RELATED, ClassifierParser, class_features, pairs_of
from parsing.examples import Example
from parsing.semantic import semantic_graphs
from scenegraph.errors import InputError

Aligned = list[tuple[Candidates, Alignment]]

MIN_SENTENCES = 20
# A class, type or predicate template seen less often is left to the sentence's own words.
_MIN_CLASS = 5
_MIN_TEMPLATE = 10
_STEPS = 4


def train(examples: Sequence[Example], progress: Callable[[int, int], None]) -> ClassifierParser:
    progress(0, _STEPS)
    aligned = []
    for example, graph in zip(examples, semantic_graphs([example.text for example in examples]), strict=True):
        candidates = Candidates(graph)
        if alignment := align(candidates, example.graph):
            aligned.append((candidates, alignment))
    if (
        sum(any(label != IS for label in alignment.links.values()) for _, alignment in aligned)
        < MIN_SENTENCES
    ):
        raise InputError(f"Training needs at least {MIN_SENTENCES} sentences whose graphs have a relation")
    progress(1, _STEPS)
    roles = _fit_roles(aligned)
    progress(2, _STEPS)
    classes = _fit_classes(aligned)
    progress(3, _STEPS)
    parser = ClassifierParser(roles, classes, *_fit_pairs(aligned))
    progress(_STEPS, _STEPS)
    return parser


def _fit_roles(aligned: Aligned) -> Maxent:
    found = [(c, node, a.labels.get(node, (NONE,))[0]) for c, a in aligned for node in c.nodes]
    return Maxent.fit(
        [candidates.features(node) for candidates, node, _ in found],
        [role for _, _, role in found],
        vectors([node.word.text for _, node, _ in found]),
    )


def _fit_classes(aligned: Aligned) -> Maxent:
    """Only a word's commonest class matters, so each word is one example, or a few if it is frequent."""
    seen: dict[tuple[str, str], Counter[str]] = {}
    nodes = {}
    for _, alignment in aligned:
        for node, (role, name) in alignment.labels.items():
            if role in (OBJECT, ATTRIBUTE):
                seen.setdefault((role, node.text), Counter())[name] += 1
                nodes[role, node.text] = node
    commonest = {key: names.most_common(1)[0] for key, names in seen.items()}
    found = [
        (nodes[key], key[0], name if count >= _MIN_CLASS else SAME)
        for key, (name, count) in commonest.items()
        for _ in range(3 if count >= _MIN_CLASS else 1)
    ]
    return Maxent.fit(
        [class_features(node, role) for node, role, _ in found],
        [name for _, _, name in found],
        vectors([node.word.text for node, _, _ in found]),
        penalty=0.1,
    )


def _template(predicate: str, pair: Pair) -> str:
    text = f" {predicate} "
    for slot, words in (("{verb}", pair.verb), ("{case}", pair.case)):
        if words:
            text = text.replace(f" {words} ", f" {slot} ", 1)
    return text.strip()


def _fit_pairs(aligned: Aligned) -> tuple[Maxent, Maxent]:
    rows, links, related = [], [], []
    for candidates, alignment in aligned:
        labels = {node: ":".join(alignment.labels.get(node, (NONE, SAME))) for node in candidates.nodes}
        for pair in pairs_of(candidates, labels):
            rows.append(candidates.pair_features(pair, labels))
            label = alignment.links.get((pair.first, pair.second), NONE)
            links.append(label if label in (IS, NONE) else RELATED)
            if links[-1] == RELATED:
                related.append((rows[-1], _template(label, pair)))
    counts = Counter(template for _, template in related)
    related = [(row, template) for row, template in related if counts[template] >= _MIN_TEMPLATE] or related
    return Maxent.fit(rows, links), Maxent.fit(
        [row for row, _ in related], [t for _, t in related], min_count=3
    )
