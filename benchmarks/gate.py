"""How often the diversity check refuses disguised copies, and independent captions of the same photo.

python -m benchmarks.gate --captions captions_val2017.json
"""

import argparse
import json
import random
import re
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.tables import print_table
from scenegraph.bleu import closeness

LIMIT = 0.7
PADDING = ["here", "too", "now", "today", "really", "also", "indeed", "clearly", "there", "again"]


def swap_articles(text, rng):
    return re.sub(
        r"\b(an?|the)\b", lambda found: "a" if found[0].lower() == "the" else "the", text, flags=re.I
    )


def pad(text, rng):
    words = text.split()
    words.insert(rng.randint(0, len(words)), rng.choice(PADDING))
    return " ".join(words)


def row(name, refused):
    return {"Sentences": name, "Tried": f"{len(refused):,}", "Refused": f"{sum(refused) / len(refused):.2%}"}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--captions", type=Path, required=True, help="a COCO captions file")
    by_image, rng = defaultdict(list), random.Random(0)
    for entry in json.loads(parser.parse_args().captions.read_text())["annotations"]:
        by_image[entry["image_id"]].append(entry["caption"])
    start = time.process_time()
    refused = [
        closeness(text, texts[:n]).score >= LIMIT
        for texts in by_image.values()
        for n, text in enumerate(texts)
        if n
    ]
    each = (time.process_time() - start) / len(refused)
    rows = [row("Independent captions", refused)]
    for name, disguise in (
        ("Copies with swapped articles", swap_articles),
        ("Copies with a filler word", pad),
    ):
        caught = [closeness(disguise(texts[0], rng), texts).score >= LIMIT for texts in by_image.values()]
        rows.append(row(name, caught))
    print_table(rows)
    print(f"One check takes {1e6 * each:.0f} µs.")


if __name__ == "__main__":
    main()
