import io
import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import trimesh

from benchmarks.room_descriptions import describe
from scenegraph.graph import SceneGraph, SceneObject
from scenes.rooms.catalogue import CATALOGUE
from scenes.rooms.room import build_room
from tests.scenes.rooms.building import graph_of

ROOT = Path(__file__).parents[3]
VALIDATE = """
const { validateBytes } = require("gltf-validator");
Promise.all(process.argv.slice(1).map((path) => validateBytes(new Uint8Array(require("fs").readFileSync(path)))))
  .then((reports) => console.log(JSON.stringify(reports.map((report) => report.issues))));
"""


@pytest.fixture(scope="module")
def rooms():
    """Seeded rooms, an empty one, one with every kind of object, and one with the forms that cues call for."""
    graphs = [describe(seed).graph for seed in range(12)]
    graphs += [SceneGraph(), SceneGraph(tuple(SceneObject(kind.name) for kind in CATALOGUE))]
    graphs.append(
        graph_of(
            "table, is, round; lamp, above, table; table, on, rug; rug, is, round; photo, on, table; "
            "window, with, curtain; shelf, on, right wall; book, on, shelf; pillow, on, bed; cup, in, cabinet; "
            "pen, in, mug; tv, on, wall; mirror, on, floor; ball, in, box; cat, on, sofa; “weird” <chair"
        )
    )
    return [(json.loads(room.to_json()), room.to_glb()) for room in map(build_room, graphs)]


def triangles_by_object(file):
    scene, found = trimesh.load(io.BytesIO(file), file_type="glb", process=False), {}
    for node in scene.graph.nodes_geometry:
        matrix, name = scene.graph[node]
        mesh = scene.geometry[name]
        vertices = trimesh.transform_points(mesh.vertices, matrix)
        found.setdefault(node.split()[0], []).append(vertices[mesh.faces])
    return {key: np.concatenate(parts) for key, parts in found.items()}


def heights_at(triangles, x, z):
    """Where a vertical line meets the triangles that face up."""
    flat = triangles[:, :, ::2] - (x, z)
    following = np.roll(flat, -1, axis=1)
    weights = flat[..., 1] * following[..., 0] - flat[..., 0] * following[..., 1]
    hit = (weights >= 0).all(axis=1) & (weights.sum(axis=1) > 0)
    return (np.roll(weights[hit], -1, axis=1) * triangles[hit, :, 1]).sum(axis=1) / weights[hit].sum(axis=1)


def test_meshes_fill_the_boxes_of_the_json_and_rest_on_real_faces(rooms):
    for record, file in rooms:
        meshes = triangles_by_object(file)
        for index, thing in enumerate(record["objects"]):
            points = meshes[str(index)].reshape(-1, 3)
            bounds = np.array([points.min(axis=0), points.max(axis=0)])
            assert bounds == pytest.approx(np.array([thing["min"], thing["max"]]), abs=0.006), thing
            if isinstance(thing["support"], int):
                x, _, z = bounds.mean(axis=0) + 0.0003
                beneath = heights_at(meshes[str(thing["support"])], x, z)
                assert np.abs(beneath - thing["min"][1]).min() < 0.02, (thing, beneath)


def test_every_solid_faces_outwards():
    file = build_room(graph_of("vase, on, desk")).to_glb()
    for name, mesh in trimesh.load(io.BytesIO(file), file_type="glb").geometry.items():
        mesh.merge_vertices()
        assert mesh.is_winding_consistent and mesh.volume > 0, name


def test_the_file_carries_the_json(rooms):
    record, file = rooms[0]
    header = json.loads(file[20 : 20 + int.from_bytes(file[12:16], "little")])
    assert header["scenes"][0]["extras"] == record


def test_the_khronos_validator_finds_no_error_or_warning(rooms, tmp_path):
    if not shutil.which("node") or not (ROOT / "node_modules" / "gltf-validator").exists():
        pytest.skip("The Khronos validator is not installed: run `npm install`")
    paths = [tmp_path / f"{number}.glb" for number in range(len(rooms))]
    for path, (_, file) in zip(paths, rooms, strict=True):
        path.write_bytes(file)
    line = ["node", "--input-type=commonjs", "-e", VALIDATE, *paths]
    reports = json.loads(subprocess.run(line, cwd=ROOT, capture_output=True, check=True).stdout)
    assert len(reports) == len(rooms)
    for issues in reports:
        assert issues["numErrors"] == issues["numWarnings"] == 0, issues["messages"][:3]
