"""Time the clip-art renderer on real layouts, and check that their hats land on our heads."""

import argparse
import time
from pathlib import Path

import msgspec

from scenes.clipart.geometry import wearer_of
from scenes.clipart.piece import Piece
from scenes.clipart.render import render_png, render_svg


class Layout(msgspec.Struct):
    objects: list[Piece]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--layouts", type=Path, required=True, help='JSON lines, each with "objects"')
    layouts = msgspec.json.Decoder(Layout).decode_lines(parser.parse_args().layouts.read_bytes())
    scenes = [layout.objects for layout in layouts]
    for render in (render_svg, render_png):
        start = time.process_time()
        size = sum(len(render(scene)) for scene in scenes) / len(scenes)
        milliseconds = 1000 * (time.process_time() - start) / len(scenes)
        print(f"{render.__name__}: {milliseconds:.2f} ms and {size / 1000:.0f} kB a scene")
    worn = [wearer_of(piece, scene) is not None for scene in scenes for piece in scene if piece.clip.is_worn]
    print(f"Hats and glasses on a head: {sum(worn)} of {len(worn)}")


if __name__ == "__main__":
    main()
