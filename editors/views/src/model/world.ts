/** The things in the 3D view. Their colours hold on any background, so no theme reaches them. */

import {
  BackSide,
  Box3,
  BoxGeometry,
  BufferGeometry,
  CanvasTexture,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  Mesh,
  MeshBasicMaterial,
  type Ray,
  Scene,
  SRGBColorSpace,
  Vector3,
} from "three";
import type { Cell, VoxelScene } from "../protocol";
import { html } from "../ui/dom";
import { centreOf } from "./faces";
import { type Hit, hitOf } from "./hit";
import { stepFor } from "./rulers";
import { Surface } from "./surface";

const COLOURS = {
  box: 0x8a8f98,
  cursor: 0xf59f00,
  problem: 0xf14c4c,
  add: 0x2fbf71,
};
const MAX_PROBLEMS = 200;
const MAX_GRID_LINES = 64;

const CUBE = new BoxGeometry();
const CUBE_EDGES = new EdgesGeometry(CUBE);

/** A see-through box whose edges show even behind voxels. */
class Marker extends Group {
  private box = new Box3();

  /** `changed` grows by each place that the marker comes to or leaves. */
  constructor(
    color: number,
    opacity: number,
    private readonly changed: Box3,
  ) {
    super();
    const fill = { color, opacity, transparent: true, depthWrite: false };
    const edges = { color, transparent: true, depthTest: false };
    this.add(new Mesh(CUBE, new MeshBasicMaterial(fill)));
    this.add(new LineSegments(CUBE_EDGES, new LineBasicMaterial(edges)));
    this.visible = false;
  }

  span(scene: VoxelScene, from: Cell | null | undefined, to = from): void {
    const corners = from && to ? [centreOf(scene, from), centreOf(scene, to)] : [];
    const box = new Box3().setFromPoints(corners).expandByScalar(0.51);
    if (box.equals(this.box)) return;
    this.changed.union(this.box).union(box);
    this.box = box;
    this.visible = !box.isEmpty();
    box.getCenter(this.position);
    box.getSize(this.scale);
  }
}

export class World {
  readonly root = new Scene();
  /** The part of space that has to be drawn again. Whoever does so empties it. */
  readonly changed = new Box3();
  readonly cursor = new Marker(COLOURS.cursor, 0.45, this.changed);
  readonly adding = new Marker(COLOURS.add, 0.35, this.changed);
  readonly removing = new Marker(COLOURS.problem, 0.4, this.changed);
  private readonly problems: Marker[] = [];
  private readonly material = new MeshBasicMaterial({ vertexColors: true, map: faceTexture() });
  private readonly walls = new Mesh(
    CUBE,
    new MeshBasicMaterial({ color: COLOURS.box, side: BackSide, transparent: true, opacity: 0.07 }),
  );
  private readonly lines = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ color: COLOURS.box, transparent: true, opacity: 0.5 }),
  );
  private surface: Surface | undefined;

  constructor() {
    this.walls.material.depthWrite = false;
    this.lines.material.depthWrite = false;
    this.walls.add(new LineSegments(CUBE_EDGES, this.lines.material));
    this.root.add(this.walls, this.lines, this.cursor, this.adding, this.removing);
  }

  build(scene: VoxelScene, cut: number): Surface {
    if (this.surface?.suits(scene, cut)) {
      this.changed.union(this.surface.follow(scene));
      return this.surface;
    }
    const [width, depth, height] = scene.size;
    this.walls.scale.set(width, height, depth).addScalar(0.004);
    this.walls.position.set(width / 2, height / 2, depth / 2);
    this.lines.geometry.dispose();
    this.lines.geometry = floorLines(scene);
    this.surface?.removeFromParent().dispose();
    this.surface = new Surface(scene, cut, this.material);
    this.root.add(this.surface);
    this.changed.expandByObject(this.walls);
    return this.surface;
  }

  markProblems(scene: VoxelScene, cells: Cell[]): void {
    while (this.problems.length < Math.min(cells.length, MAX_PROBLEMS)) {
      const marker = new Marker(COLOURS.problem, 0.4, this.changed);
      this.problems.push(marker);
      this.root.add(marker);
    }
    for (const [index, marker] of this.problems.entries()) marker.span(scene, cells[index]);
  }

  hit(ray: Ray, scene: VoxelScene, cut: number): Hit | null {
    // A click can come before the frame that shows the last one.
    return hitOf(ray, scene, this.build(scene, cut).solids);
  }
}

function floorLines({ size: [width, depth] }: VoxelScene): BufferGeometry {
  const points: Vector3[] = [];
  const onFloor = (x: number, z: number) => new Vector3(x, 0, z);
  const step = stepFor(Math.max(width, depth), MAX_GRID_LINES);
  for (let x = step; x < width; x += step) points.push(onFloor(x, 0), onFloor(x, depth));
  for (let z = step; z < depth; z += step) points.push(onFloor(0, z), onFloor(width, z));
  return new BufferGeometry().setFromPoints(points);
}

/** A face with a darker rim, so that voxels can be counted. */
function faceTexture(): CanvasTexture {
  const side = 64;
  const canvas = html("canvas", { width: side, height: side });
  const pen = canvas.getContext("2d");
  if (pen) {
    pen.fillStyle = "#aeb8c2";
    pen.fillRect(0, 0, side, side);
    pen.fillStyle = "#fff";
    pen.fillRect(2, 2, side - 4, side - 4);
  }
  const texture = new CanvasTexture(canvas);
  texture.colorSpace = SRGBColorSpace;
  return texture;
}
