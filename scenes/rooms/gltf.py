"""Rooms as binary glTF. Importing this loads trimesh, which the JSON does not need."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import pairwise, product
from random import Random
from typing import Any

import numpy as np
import trimesh
from numpy.typing import NDArray

from scenes.rooms.finishes import Finish, finish_named
from scenes.rooms.layout import Layout
from scenes.rooms.parts import MAIN, TRIM, Floats, Model, Part, Profile, box, rotation
from scenes.rooms.placing import SKIRTING
from scenes.rooms.plan import HEIGHT, Plan

Mesh = tuple[Floats, NDArray[np.int64]]
SECTIONS = 16  # A multiple of four, so that a turned solid fills its bounds.
THICKNESS = 0.1
PLANK = 0.2

# Each corner of a bevelled box becomes three, each of them drawn in along two axes.
_SIGNS = np.repeat(list(product((-1, 1), repeat=3)), 3, axis=0)
_DRAWN_IN = np.tile(1 - np.eye(3), (8, 1))


def write_glb(plan: Plan, layout: Layout, extras: dict[str, Any]) -> bytes:
    """One node for each object, named like "3 lamp" after its place in the JSON, with a mesh for each finish."""
    scene = trimesh.Scene(base_frame="room", metadata=extras)
    materials: dict[Finish, Any] = {}

    def add(
        node: str, meshes: dict[str, Mesh], paints: dict[str, Finish], matrix: Floats, scale: Floats
    ) -> None:
        scene.graph.update(node, matrix=matrix)
        for paint, (vertices, faces) in meshes.items():
            finish = paints.get(paint) or finish_named(paint)
            if finish not in materials:
                materials[finish] = _material(finish)
            visual = trimesh.visual.TextureVisuals(material=materials[finish])
            name = f"{node}/{paint}"
            scene.geometry[name] = trimesh.Trimesh(vertices * scale, faces, visual=visual, process=False)
            scene.graph.update(name, node, geometry=name)

    planks = {f"plank {shade}": plan.floor.shaded(0.035 * (shade - 1)) for shade in range(3)}
    shell = {MAIN: plan.wall, TRIM: plan.floor.shaded(-0.3), **planks}
    for name, parts in _shell(plan, layout).items():
        add(name, _meshes(parts), shell, np.eye(4), np.ones(3))
    for index, thing in enumerate(plan.things):
        at, matrix = layout.placed[thing], np.eye(4)
        matrix[:3, :3] = rotation(yaw=90 * at.turn)
        matrix[:3, 3] = at.low + (at.high - at.low) * (0.5, 0, 0.5)
        main = thing.main._replace(glow=0.35) if _is_lit(thing.model) else thing.main
        add(
            f"{index} {thing.name}",
            _model_meshes(thing.model),
            {MAIN: main, TRIM: thing.trim},
            matrix,
            at.scale,
        )
    # With no normals in the file, viewers shade each face flat, which is the look we want.
    data: bytes = scene.export(file_type="glb", include_normals=False)
    return data


def _is_lit(model: Model) -> bool:
    return any(part.paint == "light" for part in model.parts)


def _material(finish: Finish) -> Any:
    # glTF's colours are linear, and ours are sRGB.
    linear = np.where(finish.rgb < 0.04045, finish.rgb / 12.92, ((finish.rgb + 0.055) / 1.055) ** 2.4)
    return trimesh.visual.material.PBRMaterial(
        name=finish.colour,
        baseColorFactor=[*linear, finish.opacity],
        emissiveFactor=linear * finish.glow,
        roughnessFactor=finish.roughness,
        metallicFactor=finish.metallic,
        alphaMode="BLEND" if finish.opacity < 1 else "OPAQUE",
    )


def _shell(plan: Plan, layout: Layout) -> dict[str, list[Part]]:
    """The floor and the walls, all outside the room's own box except for the skirting boards."""
    width, depth, walls = layout.width, layout.depth, plan.walls
    left, right = -THICKNESS, width + (THICKNESS if "right" in walls else 0)
    middle, tall = (left + right) / 2, HEIGHT + THICKNESS
    floor = [box(TRIM, (width, THICKNESS - 0.002, depth), (width / 2, -THICKNESS, depth / 2), bevel=0.001)]
    random, rows = Random(0), round(depth / PLANK)
    for row in range(rows):
        joint = width * random.uniform(0.2, 0.8)
        for start, end in ((0, joint), (joint, width)):
            at = ((start + end) / 2, -0.02, (row + 0.5) * depth / rows)
            floor.append(
                box(f"plank {random.randrange(3)}", (end - start, 0.02, depth / rows), at, bevel=0.0015)
            )
    shell = {
        "floor": floor,
        "back wall": [
            box(MAIN, (right - left, tall, THICKNESS), (middle, -THICKNESS, -THICKNESS / 2), bevel=0.001),
            box("white", (width, 0.09, SKIRTING), (width / 2, 0, SKIRTING / 2)),
        ],
    }
    for side, x, inwards in (("left", 0, 1), ("right", width, -1)):
        if side in walls:
            at = (x - inwards * THICKNESS / 2, -THICKNESS, depth / 2)
            shell[f"{side} wall"] = [
                box(MAIN, (THICKNESS, tall, depth), at, bevel=0.001),
                box("white", (SKIRTING, 0.09, depth), (x + inwards * SKIRTING / 2, 0, depth / 2)),
            ]
    return shell


@cache
def _model_meshes(model: Model) -> dict[str, Mesh]:
    return _meshes(model.parts)


def _meshes(parts: Iterable[Part]) -> dict[str, Mesh]:
    by_paint: defaultdict[str, list[Mesh]] = defaultdict(list)
    for part in parts:
        if part.profile:
            vertices, faces = _turned(part.profile, SECTIONS * (2 if _is_wide(part) else 1))
            vertices = vertices * part.size
        else:
            half = np.array(part.size) / 2
            vertices, faces = _SIGNS * (half - part.bevel * _DRAWN_IN) + (0, half[1], 0), _bevelled_faces()
        by_paint[part.paint].append((vertices @ part.axes.T + part.base, faces))
    return {
        paint: trimesh.util.append_faces(*zip(*meshes, strict=True)) for paint, meshes in by_paint.items()
    }


def _is_wide(part: Part) -> bool:
    return max(radius for radius, _ in part.profile) * part.size[0] > 0.2


@cache
def _turned(profile: Profile, sections: int) -> Mesh:
    # Revolving drops faces of tiny area, so it is done in millimetres.
    solid = trimesh.creation.revolve(np.array(profile) * 1000, sections=sections, process=False)
    return np.asarray(solid.vertices) @ rotation(pitch=-90).T / 1000, np.asarray(solid.faces)


@cache
def _bevelled_faces() -> NDArray[np.int64]:
    """A flat side, an edge or a corner looks in each of 26 directions. Each is cut into a fan of triangles."""
    corners, faces = _SIGNS * (4 - _DRAWN_IN), []
    for direction in (np.array(signs) for signs in product((-1, 0, 1), repeat=3) if any(signs)):
        heights = corners @ direction
        outermost = np.flatnonzero(heights == heights.max())
        spokes = corners[outermost] - corners[outermost].mean(axis=0)
        angles = np.arctan2(np.cross(spokes[0], spokes) @ direction, spokes @ spokes[0])
        first, *others = outermost[angles.argsort()]
        faces += [(first, *edge) for edge in pairwise(others)]
    return np.array(faces)
