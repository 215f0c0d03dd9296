/** Draws a room with WebGL 2. It draws only when something changes. */

import { frame, multiply, parallel, view } from "./matrices.js";
import { Orbit } from "./orbit.js";
import { DEPTH_ONLY, LIT, VERTEX } from "./shaders.js";

/**
 * @typedef {import("./glb.js").Mesh} Mesh
 * @typedef {Mesh & {array: WebGLVertexArrayObject, buffers: WebGLBuffer[]}} LoadedMesh
 */

const SUN = frame(-0.2, 0.85);
const SKY = frame(0, Math.PI / 2);

export class Viewer {
  /** @type {LoadedMesh[]} */
  meshes = [];
  /** The names of the nodes to light up. @type {string[]} */
  lit = [];
  waiting = false;

  /** @param {HTMLCanvasElement} canvas @param {WebGL2RenderingContext} gl */
  constructor(canvas, gl) {
    this.canvas = canvas;
    this.gl = gl;
    this.orbit = new Orbit(canvas, () => this.redraw());
    this.casting = program(gl, DEPTH_ONLY);
    this.shading = program(gl, LIT);
    this.lights = [
      { name: "sun", axes: SUN, ...depthMap(gl, 0, 2048) },
      { name: "sky", axes: SKY, ...depthMap(gl, 1, 160) },
    ];
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  /** @param {Mesh[]} meshes @param {import("./orbit.js").Room} record */
  show(meshes, record) {
    const { gl } = this;
    for (const mesh of this.meshes) {
      gl.deleteVertexArray(mesh.array);
      mesh.buffers.forEach((buffer) => gl.deleteBuffer(buffer));
    }
    // Glass goes last, so that what is behind it is already there.
    this.meshes = meshes.toSorted((a, b) => b.colour[3] - a.colour[3]).map((mesh) => load(gl, mesh));
    this.castShadows(record.room.max);
    this.orbit.frameRoom(record);
  }

  /** @param {string[]} names */
  highlight(names) {
    this.lit = names;
    this.redraw();
  }

  /** The lights never move, so their depth maps are drawn once for each room. @param {number[]} size */
  castShadows(size) {
    const { gl, casting, shading } = this;
    const radius = Math.hypot(...size) / 2 + 0.2;
    const middle = size.map((side) => side / 2);
    for (const [unit, light] of this.lights.entries()) {
      const matrix = multiply(parallel(radius), view(light.axes, middle));
      gl.useProgram(casting.handle);
      gl.bindFramebuffer(gl.FRAMEBUFFER, light.target);
      gl.viewport(0, 0, light.side, light.side);
      gl.clear(gl.DEPTH_BUFFER_BIT);
      gl.uniformMatrix4fv(casting.at("camera"), false, matrix);
      for (const mesh of this.meshes) {
        const isHung = light.name === "sky" && mesh.matrix[13] > 0.3;
        if (/^\d/.test(mesh.owner) && mesh.colour[3] === 1 && !isHung) drawMesh(gl, casting, mesh);
      }
      gl.useProgram(shading.handle);
      gl.uniformMatrix4fv(shading.at(`${light.name}View`), false, matrix);
      gl.uniform1i(shading.at(`${light.name}Depths`), unit);
    }
    gl.uniform3fv(shading.at("sun"), SUN[2]);
    gl.uniform1f(shading.at("radius"), radius);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  }

  redraw() {
    if (this.waiting) return;
    this.waiting = true;
    requestAnimationFrame(() => {
      this.waiting = false;
      if (this.meshes.length) this.draw();
    });
  }

  draw() {
    const { gl, canvas, shading } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
      Math.round(side * Math.min(devicePixelRatio, 2)),
    );
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const { eye, matrix } = this.orbit.camera(width / height);
    /** @type {Record<string, boolean>} */
    const inTheWay = { "back wall": eye[2] < 0, "left wall": eye[0] < 0, "right wall": eye[0] > this.orbit.size[0] };
    gl.viewport(0, 0, width, height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniformMatrix4fv(shading.at("camera"), false, matrix);
    gl.uniform3fv(shading.at("eye"), eye);
    for (const mesh of this.meshes.filter(({ owner }) => !inTheWay[owner])) {
      gl.uniform4fv(shading.at("colour"), mesh.colour);
      gl.uniform3fv(shading.at("glow"), mesh.glow);
      gl.uniform1f(shading.at("roughness"), mesh.roughness);
      gl.uniform1f(shading.at("lit"), Number(this.lit.includes(mesh.owner)));
      drawMesh(gl, shading, mesh);
    }
  }
}

/** @param {WebGL2RenderingContext} gl @param {string} fragment */
function program(gl, fragment) {
  const handle = gl.createProgram();
  for (const source of [VERTEX, fragment]) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(source === VERTEX ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(handle, shader);
  }
  gl.linkProgram(handle);
  if (!gl.getProgramParameter(handle, gl.LINK_STATUS)) throw new Error(`WebGL: ${gl.getProgramInfoLog(handle)}`);
  /** @type {Record<string, WebGLUniformLocation | null>} */
  const locations = {};
  return { handle, at: (/** @type {string} */ name) => (locations[name] ??= gl.getUniformLocation(handle, name)) };
}

/** @param {WebGL2RenderingContext} gl @param {number} unit @param {number} side */
function depthMap(gl, unit, side) {
  const [texture, target] = [gl.createTexture(), gl.createFramebuffer()];
  gl.activeTexture(gl.TEXTURE0 + unit);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.DEPTH_COMPONENT24, side, side);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
  gl.bindFramebuffer(gl.FRAMEBUFFER, target);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, texture, 0);
  return { target, side };
}

/** @param {WebGL2RenderingContext} gl @param {Mesh} mesh @returns {LoadedMesh} */
function load(gl, mesh) {
  const array = gl.createVertexArray();
  gl.bindVertexArray(array);
  const buffers = [gl.ARRAY_BUFFER, gl.ELEMENT_ARRAY_BUFFER].map((role) => {
    const buffer = gl.createBuffer();
    gl.bindBuffer(role, buffer);
    gl.bufferData(role, role === gl.ARRAY_BUFFER ? mesh.positions : mesh.indices, gl.STATIC_DRAW);
    return buffer;
  });
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
  return { ...mesh, array, buffers };
}

/** @param {WebGL2RenderingContext} gl @param {ReturnType<typeof program>} using @param {LoadedMesh} mesh */
function drawMesh(gl, using, mesh) {
  gl.uniformMatrix4fv(using.at("model"), false, mesh.matrix);
  gl.bindVertexArray(mesh.array);
  gl.drawElements(gl.TRIANGLES, mesh.indices.byteLength / 4, gl.UNSIGNED_INT, 0);
}
