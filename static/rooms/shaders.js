/** Flat shading under a sun, whose shadows are sharp, and a sky, whose shadows are soft. */

export const VERTEX = `#version 300 es
uniform mat4 model, camera;
layout(location = 0) in vec3 position;
out vec3 place;
void main() {
  place = (model * vec4(position, 1)).xyz;
  gl_Position = camera * vec4(place, 1);
}`;

export const DEPTH_ONLY = `#version 300 es
void main() {}`;

export const LIT = `#version 300 es
precision highp float;
precision highp sampler2DShadow;
uniform mat4 sunView, skyView;
uniform sampler2DShadow sunDepths, skyDepths;
uniform vec3 sun, eye, glow;
uniform vec4 colour;
uniform float roughness, lit, radius;
in vec3 place;
out vec4 pixel;

// The share of a disc round the point, its size in metres, that the light reaches.
float reached(sampler2DShadow depths, mat4 from, vec3 point, float size, int taps) {
  vec3 seen = (from * vec4(point, 1)).xyz * 0.5 + 0.5;
  float sum = 0.0;
  for (int tap = 0; tap < taps; tap++) {
    float angle = 2.39996 * float(tap), reach = sqrt((float(tap) + 0.5) / float(taps));
    sum += texture(depths, seen + vec3(cos(angle), sin(angle), 0) * reach * size / (2.0 * radius));
  }
  return sum / float(taps);
}

void main() {
  vec3 normal = normalize(cross(dFdx(place), dFdy(place)));
  float sunshine = reached(sunDepths, sunView, place + normal * 0.006 * radius, 0.005 * radius, 8);
  float open = reached(skyDepths, skyView, place + normal * 0.04 + vec3(0, 0.03, 0), 0.13, 12);
  // Less light gets into the angles between the floor and the two walls.
  vec3 nearness = exp(-3.5 * abs(place)) * (1.0 - abs(normal));
  float ambient = (0.62 + 0.04 * normal.y + 0.1 * normal.x) * mix(0.55, 1.0, open);
  ambient *= 1.0 - 0.2 * (nearness.x + nearness.y + nearness.z);
  float direct = max(dot(normal, sun), 0.0) * sunshine;
  float polish = 1.0 - roughness;
  float gleam = pow(max(dot(normal, normalize(sun + normalize(eye - place))), 0.0), 4.0 + 30.0 * polish);
  vec3 light = colour.rgb * (ambient * vec3(0.99, 0.99, 1.02) + direct * vec3(0.6, 0.56, 0.48));
  light += glow * 0.8 + 0.25 * polish * gleam * sunshine;
  light = mix(light, vec3(1.0, 0.62, 0.05), 0.55 * lit);
  pixel = vec4(pow(min(light, 1.0), vec3(1.0 / 2.2)), 1) * colour.a;
}`;
