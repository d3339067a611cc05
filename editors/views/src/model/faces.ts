/**
 * A model's faces. In space, x runs right, y up and z to the front, a voxel is a unit cube, and
 * the model's box has a corner at the origin.
 */

import { BufferAttribute, BufferGeometry, Color, Vector3 } from "three";
import type { Cell, VoxelScene } from "../protocol";
import type { Solids } from "./solids";

export function centreOf({ size }: VoxelScene, [layer = 1, row = 1, column = 1]: Cell): Vector3 {
  return new Vector3(column - 0.5, size[2] - layer + 0.5, row - 0.5);
}

export function cellOf({ size }: VoxelScene, { x, y, z }: Vector3): Cell {
  return [size[2] - Math.floor(y), Math.floor(z) + 1, Math.floor(x) + 1];
}

/** The lowest corner of the voxel that has this place in written order. */
export function placeOf({ size }: VoxelScene, voxel: number): Vector3 {
  const row = Math.floor(voxel / size[0]);
  return new Vector3(voxel % size[0], size[2] - 1 - Math.floor(row / size[1]), row % size[1]);
}

type Triple = [x: number, y: number, z: number];

interface Face {
  normal: Triple;
  /** Anticlockwise from outside. */
  corners: Triple[];
  /** Fixed shades tell the faces apart from every side, as lights would not. */
  shade: number;
}

// biome-ignore format: a table
const FACES: Face[] = [
  { normal: [0, 1, 0], shade: 1, corners: [[0, 1, 1], [1, 1, 1], [1, 1, 0], [0, 1, 0]] },
  { normal: [0, -1, 0], shade: 0.25, corners: [[0, 0, 0], [1, 0, 0], [1, 0, 1], [0, 0, 1]] },
  { normal: [0, 0, 1], shade: 0.62, corners: [[0, 0, 1], [1, 0, 1], [1, 1, 1], [0, 1, 1]] },
  { normal: [0, 0, -1], shade: 0.62, corners: [[1, 0, 0], [0, 0, 0], [0, 1, 0], [1, 1, 0]] },
  { normal: [1, 0, 0], shade: 0.36, corners: [[1, 0, 1], [1, 0, 0], [1, 1, 0], [1, 1, 1]] },
  { normal: [-1, 0, 0], shade: 0.36, corners: [[0, 0, 0], [0, 0, 1], [0, 1, 1], [0, 1, 0]] },
];

/** How much light a corner loses to each voxel that hems it in. It shows depth in one colour. */
const OCCLUSION = 0.17;

/** In linear light. */
const DARKEST = 0.11;

const PLAIN = new Color(0x8cc8f7);

/** The faces that can be seen, of the scene's voxels from `start` up to `end`. */
export function facesOf(
  scene: VoxelScene,
  solids: Solids,
  start: number,
  end: number,
): BufferGeometry {
  const { voxels, paint } = scene;
  const open: OpenFace[] = [];
  const palette = paint?.palette.map(visibleColour);
  for (let number = start; number < end; number++) {
    const { x, y, z } = placeOf(scene, voxels[number] ?? 0);
    for (const face of FACES) {
      const { normal } = face;
      if (solids.at(x + normal[0], y + normal[1], z + normal[2])) continue;
      open.push({ x, y, z, face, colour: palette?.[paint?.colours[number] ?? 0] ?? PLAIN });
    }
  }
  return geometryOf(open, solids);
}

/** Shades only darken, so black would have no faces, and vanish on a dark theme. */
function visibleColour(hex: string): Color {
  const colour = new Color(hex);
  return colour.addScalar(Math.max(0, DARKEST - Math.max(colour.r, colour.g, colour.b)));
}

interface OpenFace {
  x: number;
  y: number;
  z: number;
  face: Face;
  colour: Color;
}

/** For each corner of each face, the three places beside it that are in front of the face. */
const HEMS = new Map(
  FACES.map((face) => {
    const { normal, corners } = face;
    const hems = corners.map((corner) => {
      const outwards = corner.map((n) => 2 * n - 1);
      const along = [0, 1, 2].filter((axis) => normal[axis] === 0);
      const step = (axes: unknown[]) =>
        normal.map((n, axis) => (axes.includes(axis) ? outwards[axis] : n)) as Triple;
      return [step([along[0]]), step([along[1]]), step(along)];
    });
    return [face, hems];
  }),
);

function geometryOf(faces: OpenFace[], solids: Solids): BufferGeometry {
  const positions = new Float32Array(faces.length * 12);
  const colours = new Float32Array(faces.length * 12);
  const uvs = new Float32Array(faces.length * 8);
  const triangles = new Uint32Array(faces.length * 6);
  let vertex = 0;
  for (const { x, y, z, face, colour } of faces) {
    const hems = HEMS.get(face) ?? [];
    for (let n = 0; n < 6; n++) triangles[vertex * 1.5 + n] = vertex + (TRIANGLES[n] ?? 0);
    for (let n = 0; n < 4; n++, vertex++) {
      let hemmed = 0;
      for (const hem of hems[n] ?? []) hemmed += solids.at(x + hem[0], y + hem[1], z + hem[2]);
      const light = face.shade * (1 - OCCLUSION * hemmed);
      const corner = face.corners[n] as Triple;
      put(positions, vertex, x + corner[0], y + corner[1], z + corner[2]);
      put(colours, vertex, colour.r * light, colour.g * light, colour.b * light);
      uvs[2 * vertex] = n === 1 || n === 2 ? 1 : 0;
      uvs[2 * vertex + 1] = n >> 1;
    }
  }
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(positions, 3))
    .setAttribute("color", new BufferAttribute(colours, 3))
    .setAttribute("uv", new BufferAttribute(uvs, 2))
    .setIndex(new BufferAttribute(triangles, 1));
}

const TRIANGLES = [0, 1, 2, 0, 2, 3];

function put(triples: Float32Array, index: number, a: number, b: number, c: number): void {
  triples[3 * index] = a;
  triples[3 * index + 1] = b;
  triples[3 * index + 2] = c;
}
