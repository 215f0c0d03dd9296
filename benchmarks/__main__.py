"""Run the benchmarks, and print the tables of docs/figures.md.

    python -m benchmarks [NAME ...] [--data DIR]

Without names it runs them all, which takes over an hour on two cores. One whose data is not in DIR is left out.
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path


def commands(data, cache):
    """Each benchmark's module and options. A `Path` is data that it needs."""
    captions, vrd = data / "coco/captions_val2017.json", data / "vrd"
    genome = data / "formats/visual_genome"
    return {
        "load": ["load", "--images", "5000", "100", "100000"],
        "crowd-load": ["crowd_load"],
        "cluster-load": ["crowd_load", "--cluster"],
        "gate": ["gate", "--captions", captions],
        "editor": ["editor", "--photos", data / "coco/photos"],
        "crowd": ["crowd", "--data", vrd],
        "crowd-scale": ["crowd_scale"],
        "export": ["export"],
        "scale": ["scale", "--sample", genome / "scene_graphs.json"],
        "parser-accuracy": ["parser_accuracy", "--factual", data / "factual"],
        "parser-speed": ["parser_speed", "--data", data / "factual/dev.csv", "--captions", captions],
        "parser-retraining": ["parser_retraining", "--dataset", genome / "v1.4_subset"],
        "parser-interfaces": ["parser_interfaces", "--captions", captions],
        "search-quality": ["search_quality", "--data", vrd, "--home", cache],
        "search-graphs": ["search_speed", "graphs", "--data", data / "visual_genome/images.jsonl"],
        "search-photos": ["search_speed", "photos", "--data", vrd / "queries.jsonl", "--home", cache],
        "scenes": ["scenes", "--data", data / "abstract_scenes"],
        "rooms": ["rooms", "--first", "3000"],
        "interfaces": ["interfaces"],
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help="\n".join(commands(Path(), "")))
    parser.add_argument("--data", type=Path, default=Path("data"), metavar="DIR")
    parser.add_argument("--cache", metavar="DIR", help="keeps the search photos' regions for the next run")
    parser.add_argument("--potato", metavar="COMMAND", help="a load driver, as benchmarks.load describes")
    parser.add_argument("--label-studio", metavar="COMMAND", help="likewise; it takes --users and --exports")
    parser.add_argument("--label-studio-page", nargs=3, metavar=("URL", "EMAIL", "PASSWORD"))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        known = commands(options.data, options.cache or scratch)
        if unknown := set(options.names) - known.keys():
            parser.error(f"There is no benchmark named {', '.join(sorted(unknown))}.")
        if options.potato:
            known["load"] += ["--peer", f"Potato={options.potato}"]
        if options.label_studio:
            known["load"] += ["--peer", f"Label Studio={options.label_studio} --users 32 --exports"]
            known["export"] += ["--peer", f"{options.label_studio} --users"]
        if options.label_studio_page:
            known["editor"] += ["--label-studio", *options.label_studio_page]
        failed = []
        for name in options.names or known:
            module, *arguments = known[name]
            print(f"## {name}\n", flush=True)
            if missing := [path for path in arguments if isinstance(path, Path) and not path.exists()]:
                print(f"Left out: there is no {missing[0]}.\n")
            elif subprocess.run([sys.executable, "-m", f"benchmarks.{module}", *arguments]).returncode:
                failed.append(name)
    if failed:
        raise SystemExit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
