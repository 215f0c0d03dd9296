/** Reads the binary glTF that Sceneloom writes: a node for each object, with a child for each finish. */

import { IDENTITY } from "./matrices.js";

/**
 * @typedef {object} Mesh
 * @property {string} owner The name of its object's node, such as "3 lamp" or "left wall".
 * @property {number[]} matrix
 * @property {Uint8Array} positions Three 32-bit floats for each vertex.
 * @property {Uint8Array} indices 32-bit integers.
 * @property {number[]} colour Linear red, green, blue and opacity.
 * @property {number[]} glow
 * @property {number} roughness
 */

const JSON_START = 20;
const CHUNK_HEADER = 8;

/**
 * @param {ArrayBuffer} file
 * @returns {{meshes: Mesh[], extras: any}}
 */
export function readGlb(file) {
  const length = new DataView(file).getUint32(12, true);
  const gltf = JSON.parse(new TextDecoder().decode(new Uint8Array(file, JSON_START, length)));

  /** @param {number} accessor */
  function bytesOf(accessor) {
    const view = gltf.bufferViews[gltf.accessors[accessor].bufferView];
    return new Uint8Array(file, JSON_START + length + CHUNK_HEADER + (view.byteOffset ?? 0), view.byteLength);
  }

  const meshes = [];
  for (const owner of gltf.nodes) {
    for (const child of owner.children ?? []) {
      for (const primitive of gltf.meshes[gltf.nodes[child].mesh]?.primitives ?? []) {
        const { pbrMetallicRoughness: surface, emissiveFactor } = gltf.materials[primitive.material];
        meshes.push({
          owner: owner.name,
          matrix: owner.matrix ?? IDENTITY,
          positions: bytesOf(primitive.attributes.POSITION),
          indices: bytesOf(primitive.indices),
          colour: surface.baseColorFactor,
          glow: emissiveFactor ?? [0, 0, 0],
          roughness: surface.roughnessFactor ?? 1,
        });
      }
    }
  }
  return { meshes, extras: gltf.scenes[0].extras };
}
