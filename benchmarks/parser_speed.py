"""Time the neural parser beside Flan-T5-base, in CPU time on one thread. Needs the `ml` extra.

python -m benchmarks.parser_speed --data FACTUAL/dev.csv --captions captions_val2017.json
"""

import argparse
import json
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from benchmarks.tables import print_table
from parsing.examples import Example, read_examples
from parsing.neural import NeuralParser
from scenegraph.triples import to_triples
from workspace.hub import download

PEER = "google/flan-t5-base"
PEER_FILES = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
PEER_BATCH = 32


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def peer_rate(examples: Sequence[Example]) -> float:
    """Greedy decoding of as many tokens as the true graphs have. The peer's batches need no padding to speak
    of, because sentences with graphs of like length go together."""
    folder, *_ = (Path(download(PEER, file)).parent for file in PEER_FILES)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = AutoModelForSeq2SeqLM.from_pretrained(folder).eval()
    jobs = sorted((len(tokenizer(to_triples(example.graph)).input_ids), example.text) for example in examples)
    seconds = 0.0
    for start in range(0, len(jobs), PEER_BATCH):
        lengths, texts = zip(*jobs[start : start + PEER_BATCH], strict=True)
        inputs = tokenizer(list(texts), padding=True, return_tensors="pt")
        length = round(statistics.fmean(lengths))
        seconds += cpu_seconds(
            partial(model.generate, **inputs, min_new_tokens=length, max_new_tokens=length)
        )
    return len(examples) / seconds


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="FACTUAL's dev.csv")
    options.add_argument("--captions", type=Path, help="COCO's captions, to time growth up to 100,000")
    options.add_argument("--peer-sentences", type=int, default=128)
    arguments = options.parse_args()
    torch.set_num_threads(1)
    examples = read_examples(arguments.data)
    texts = [example.text for example in examples]

    parser = NeuralParser.load()
    parser.parse(["a man rides a horse"])
    ours = len(texts) / cpu_seconds(partial(parser.parse, texts))
    theirs = peer_rate(examples[: arguments.peer_sentences])
    singles = sorted(1000 * cpu_seconds(partial(parser.parse, [text])) for text in texts)
    median, slow = singles[len(singles) // 2], singles[len(singles) * 99 // 100]
    figures = {
        "Neural parser, sentences per CPU-second": f"{ours:,.0f}",
        f"`{PEER}`, sentences per CPU-second": f"{theirs:.1f}",
        "Ratio": f"{ours / theirs:.0f}",
        "One warm sentence, median": f"{median:.1f} ms",
        "One warm sentence, 99th percentile": f"{slow:.1f} ms",
    }
    if arguments.captions:
        captions = [entry["caption"] for entry in json.loads(arguments.captions.read_bytes())["annotations"]]
        for count in (1_000, 10_000, 100_000):
            seconds = cpu_seconds(partial(parser.parse, list(islice(cycle(captions), count))))
            figures[f"{count:,} COCO captions"] = f"{seconds:.1f} s ({1000 * seconds / count:.2f} ms each)"
    print_table([{"Measure": name, "Result": value} for name, value in figures.items()])


if __name__ == "__main__":
    main()
