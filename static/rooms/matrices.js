/** Vectors, and 4×4 matrices in column order, as WebGL takes them. */

/** @typedef {number[]} Vector */

export const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** @param {Vector} a @param {Vector} b */
export const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** @param {Vector} start @param {Vector} direction @param {number} distance */
export const along = (start, direction, distance) => start.map((value, axis) => value + direction[axis] * distance);

/**
 * The right, up and backward directions of someone who looks in from these angles, in radians.
 * @param {number} azimuth 0 is from the front, and more is from the right. @param {number} elevation
 */
export function frame(azimuth, elevation) {
  const [sinA, cosA, sinE, cosE] = [azimuth, elevation].flatMap((angle) => [Math.sin(angle), Math.cos(angle)]);
  return [
    [cosA, 0, -sinA],
    [-sinA * sinE, cosE, -cosA * sinE],
    [sinA * cosE, sinE, cosA * cosE],
  ];
}

/** From the world to the view of an eye with that frame. @param {Vector[]} axes @param {Vector} eye */
export function view(axes, eye) {
  const columns = [0, 1, 2].flatMap((column) => [...axes.map((axis) => axis[column]), 0]);
  return [...columns, ...axes.map((axis) => -dot(axis, eye)), 1];
}

/** @param {number} slope Half the height seen, per unit of distance. @param {number} aspect @param {number} near @param {number} far */
export function perspective(slope, aspect, near, far) {
  const depth = near - far;
  return [1 / slope / aspect, 0, 0, 0, 0, 1 / slope, 0, 0, 0, 0, (far + near) / depth, -1, 0, 0, (2 * far * near) / depth, 0];
}

/** A parallel view of the sphere of that radius round the eye. @param {number} radius */
export function parallel(radius) {
  return [1 / radius, 0, 0, 0, 0, 1 / radius, 0, 0, 0, 0, -1 / radius, 0, 0, 0, 0, 1];
}

/** @param {number[]} a @param {number[]} b */
export function multiply(a, b) {
  return a.map((_, cell) => [0, 1, 2, 3].reduce((sum, k) => sum + a[4 * k + (cell % 4)] * b[cell - (cell % 4) + k], 0));
}
