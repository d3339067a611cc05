/** What the pointer is on. */

import { Box3, type Ray, Vector3 } from "three";
import type { Cell, VoxelScene } from "../protocol";
import { cellOf } from "./faces";
import type { Solids } from "./solids";

/** What a ray meets: a voxel's face, or the inside of the box. */
export interface Hit {
  point: Vector3;
  normal: Vector3;
  /** The voxel that was hit, if any. */
  solid: Cell | null;
  /** The place in front of the face, which may be outside the box. */
  empty: Cell;
}

const AXES = ["x", "y", "z"] as const;

/** Walks along the ray from place to place, as Amanatides and Woo do. */
export function hitOf(ray: Ray, scene: VoxelScene, solids: Solids): Hit | null {
  const { origin, direction } = ray;
  const [width, depth, height] = scene.size;
  const box = new Box3(new Vector3(), new Vector3(width, height, depth));
  const entry = box.containsPoint(origin) ? origin : ray.intersectBox(box, new Vector3());
  if (!entry) return null;
  const place = entry.clone().addScaledVector(direction, -0.001).floor();
  const distance = (axis: (typeof AXES)[number]) =>
    direction[axis] === 0
      ? Infinity
      : (place[axis] + Number(direction[axis] > 0) - origin[axis]) / direction[axis];
  for (;;) {
    const axis = AXES.reduce((a, b) => (distance(a) <= distance(b) ? a : b));
    const point = ray.at(distance(axis), new Vector3());
    const empty = cellOf(scene, place);
    const normal = new Vector3();
    normal[axis] = -Math.sign(direction[axis]);
    place.sub(normal);
    const hasLeft = direction[axis] > 0 ? place[axis] >= box.max[axis] : place[axis] < 0;
    if (hasLeft) return { point, normal, solid: null, empty };
    if (solids.at(place.x, place.y, place.z))
      return { point, normal, solid: cellOf(scene, place), empty };
  }
}
