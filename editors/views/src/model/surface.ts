/** A model's surface, in slabs of a few layers, so that an edit rebuilds only those beside it. */

import { Box3, BufferGeometry, Group, type Material, Mesh } from "three";
import type { VoxelScene } from "../protocol";
import { facesOf, placeOf } from "./faces";
import { Solids } from "./solids";

const MAX_SLABS = 16;

export class Surface extends Group {
  readonly solids: Solids;
  private readonly slabs: Mesh[];
  /** How many layers a slab has. */
  private readonly thickness: number;

  /** Of what is left once the top `cut` layers are taken away. */
  constructor(
    private scene: VoxelScene,
    private readonly cut: number,
    material: Material,
  ) {
    super();
    const [width, depth, height] = scene.size;
    this.solids = new Solids(width, height, depth);
    this.thickness = Math.ceil(height / MAX_SLABS);
    const length = Math.ceil(height / this.thickness);
    this.slabs = Array.from({ length }, () => new Mesh(new BufferGeometry(), material));
    this.add(...this.slabs);
    this.toggle(scene.voxels);
  }

  /** Whether `follow` can bring it to this scene. */
  suits({ size, paint }: VoxelScene, cut: number): boolean {
    const { scene } = this;
    const isSamePaint =
      areEqual(paint?.colours, scene.paint?.colours) &&
      areEqual(paint?.palette, scene.paint?.palette);
    return cut === this.cut && areEqual(size, scene.size) && isSamePaint;
  }

  /** Answers the part of space that looks different now. */
  follow(scene: VoxelScene): Box3 {
    const changed = differences(this.scene.voxels, scene.voxels);
    this.scene = scene;
    return this.toggle(changed);
  }

  override dispose(): void {
    for (const { geometry } of this.slabs) geometry.dispose();
  }

  private toggle(voxels: number[]): Box3 {
    const { scene, cut, thickness, solids } = this;
    const [width, depth, height] = scene.size;
    const box = new Box3();
    for (const voxel of voxels) {
      if (voxel < cut * width * depth) continue;
      const place = placeOf(scene, voxel);
      solids.toggle(place.x, place.y, place.z);
      box.expandByPoint(place);
    }
    // A voxel hides and shades the faces of its neighbours.
    box.min.subScalar(1);
    box.max.addScalar(2);
    for (const [index, slab] of this.slabs.entries()) {
      const [first, end] = [index * thickness, (index + 1) * thickness];
      if (height - first <= box.min.y || height - end >= box.max.y) continue;
      const startOf = (layer: number) => countBelow(scene.voxels, layer * width * depth);
      slab.geometry.dispose();
      slab.geometry = facesOf(scene, solids, startOf(Math.max(cut, first)), startOf(end));
    }
    return box;
  }
}

/** The numbers that are in only one of two sorted lists. */
function differences(a: number[], b: number[]): number[] {
  const found: number[] = [];
  if (a === b) return found;
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    const first = a[i] ?? Infinity;
    const second = b[j] ?? Infinity;
    if (first !== second) found.push(Math.min(first, second));
    if (first <= second) i++;
    if (second <= first) j++;
  }
  return found;
}

function countBelow(sorted: number[], limit: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

function areEqual<T>(a: T[] = [], b: T[] = []): boolean {
  return a === b || (a.length === b.length && a.every((n, index) => n === b[index]));
}
