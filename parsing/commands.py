"""What `sceneloom train` and `sceneloom evaluate` do with parsers and files."""

from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from parsing.evaluation import View, evaluate, grounded_view, pronoun_accuracy
from parsing.examples import Example, hold_out_long, read_examples
from parsing.protocol import Parser
from scenegraph.graph import SceneGraph
from scenegraph.progress import Progress

Sets = dict[str, tuple[list[Example], View]]


def _is_factual(data: Path) -> bool:
    return (data / "train.csv").exists()


def _training_examples(data: Path) -> list[Example]:
    return hold_out_long(read_examples(data / "train.csv"))[0] if _is_factual(data) else read_examples(data)


def train(options: Namespace, progress: Progress) -> None:
    def report(done: int, total: int) -> None:
        progress("Training", done, total)

    options.out.mkdir(parents=True, exist_ok=True)
    if options.model == "classifier":
        from parsing.classifier import training as classifier

        classifier.train(_training_examples(options.data), report).save(options.out)
    else:
        from parsing.neural import training as neural

        neural.train(options.data, options.out, options.seed, report)


def evaluation_sets(data: Path) -> Sets:
    """FACTUAL's folder gives its dev split and the long sentences that no shipped parser learnt from."""
    if _is_factual(data):
        long = hold_out_long(read_examples(data / "train.csv"))[1]
        return {"dev": (read_examples(data / "dev.csv"), _as_written), "held-out long": (long, _as_written)}
    examples = read_examples(data)
    return {data.name: (examples, _as_written if data.suffix.lower() == ".csv" else grounded_view(examples))}


def _as_written(graph: SceneGraph) -> SceneGraph:
    return graph


def baselines(data: Path) -> dict[str, Parser]:
    """The nearest neighbour needs training sentences, which only FACTUAL's folder has."""
    from parsing.baselines import NearestNeighbour, ObjectOnly
    from parsing.classifier.parser import ClassifierParser

    found: dict[str, Parser] = {"object only": ObjectOnly(ClassifierParser.load())}
    return (
        {"nearest neighbour": NearestNeighbour(_training_examples(data)), **found}
        if _is_factual(data)
        else found
    )


def score_table(parsers: dict[str, Parser], sets: Sets, progress: Progress) -> Iterator[str]:
    for title, (examples, view) in sets.items():
        yield f"{title:32}{'sentences':>10}{'set match':>11}{'SPICE':>8}{'Smatch':>8}{'pronouns':>11}"
        for done, (name, parser) in enumerate(parsers.items()):
            progress(f"Scoring {title}", done, len(parsers))
            graphs = parser.parse([example.text for example in examples])
            right, asked = pronoun_accuracy(graphs, examples)
            by_length = evaluate(graphs, examples, view)
            for label, (sentences, set_match, spice, smatch) in by_length.items():
                row = f"{sentences:>10,}{set_match:>11.1f}{spice:>8.1f}{smatch:>8.1f}"
                if label == "all":
                    yield f"  {name:30}{row}{f'{right}/{asked}':>11}"
                elif len(by_length) > 2:
                    yield f"    {label:28}{row}"
        progress(f"Scoring {title}", len(parsers), len(parsers))
    yield "SPICE here counts synonyms as different."
