/**
 * A model's surface. In space, x runs right, y up and z to the front, a voxel is a unit cube, and
 * the model's box has a corner at the origin.
 */

import { BufferAttribute, BufferGeometry, Vector3 } from "three";
import type { Cell, VoxelScene } from "../protocol";

export function centreOf({ size }: VoxelScene, [layer = 1, row = 1, column = 1]: Cell): Vector3 {
  return new Vector3(column - 0.5, size[2] - layer + 0.5, row - 0.5);
}

export function cellOf({ size }: VoxelScene, { x, y, z }: Vector3): Cell {
  return [size[2] - Math.floor(y), Math.floor(z) + 1, Math.floor(x) + 1];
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

/** The faces that can be seen once the top `cut` layers are taken away. */
export function surfaceOf({ size, voxels }: VoxelScene, cut: number): BufferGeometry {
  const [width, depth, height] = size;
  // A border of empty space saves checking bounds.
  const place = (x: number, y: number, z: number) =>
    ((y + 1) * (depth + 2) + z + 1) * (width + 2) + x + 1;
  const solid = new Uint8Array((width + 2) * (depth + 2) * (height + 2));
  const points: Triple[] = [];
  for (const index of voxels) {
    const layer = Math.floor(index / (width * depth));
    if (layer < cut) continue;
    const point: Triple = [index % width, height - 1 - layer, Math.floor(index / width) % depth];
    solid[place(point[0], point[1], point[2])] = 1;
    points.push(point);
  }

  const positions: number[] = [];
  const colours: number[] = [];
  for (const { normal, corners, shade } of FACES) {
    const ahead = place(...normal) - place(0, 0, 0);
    for (const [x, y, z] of points) {
      if (solid[place(x, y, z) + ahead]) continue;
      for (const [dx, dy, dz] of corners) {
        positions.push(x + dx, y + dy, z + dz);
        // Of the eight places around this corner, those in front of the face cast shade on it.
        let hemmed = 0;
        for (let around = 0; around < 8; around++) {
          const [ax, ay, az] = [dx - (around & 1), dy - ((around >> 1) & 1), dz - (around >> 2)];
          const isAhead = ax * normal[0] + ay * normal[1] + az * normal[2] > 0;
          if (isAhead) hemmed += solid[place(x + ax, y + ay, z + az)] ?? 0;
        }
        const light = shade * (1 - OCCLUSION * hemmed);
        colours.push(light, light, light);
      }
    }
  }
  return geometryOf(positions, colours);
}

function geometryOf(positions: number[], colours: number[]): BufferGeometry {
  const faces = positions.length / 12;
  const uvs = new Float32Array(faces * 8);
  const triangles = new Uint32Array(faces * 6);
  for (let face = 0; face < faces; face++) {
    const first = face * 4;
    uvs.set([0, 0, 1, 0, 1, 1, 0, 1], face * 8);
    triangles.set([first, first + 1, first + 2, first, first + 2, first + 3], face * 6);
  }
  return new BufferGeometry()
    .setAttribute("position", new BufferAttribute(new Float32Array(positions), 3))
    .setAttribute("color", new BufferAttribute(new Float32Array(colours), 3))
    .setAttribute("uv", new BufferAttribute(uvs, 2))
    .setIndex(new BufferAttribute(triangles, 1));
}
