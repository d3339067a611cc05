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
  type Raycaster,
  Scene,
  SRGBColorSpace,
  Vector3,
} from "three";
import type { Cell, VoxelScene } from "../protocol";
import { isSame } from "../scene";
import { html } from "../ui/dom";
import { cellOf, centreOf, surfaceOf } from "./faces";
import { stepFor } from "./rulers";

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

/** What a ray meets: a voxel's face, or the inside of the box. */
export interface Hit {
  point: Vector3;
  normal: Vector3;
  /** The voxel that was hit, if any. */
  solid: Cell | null;
  /** The place in front of the face, which may be outside the box. */
  empty: Cell;
}

/** A see-through box whose edges show even behind voxels. */
class Marker extends Group {
  constructor(color: number, opacity: number) {
    super();
    const fill = { color, opacity, transparent: true, depthWrite: false };
    const edges = { color, transparent: true, depthTest: false };
    this.add(new Mesh(CUBE, new MeshBasicMaterial(fill)));
    this.add(new LineSegments(CUBE_EDGES, new LineBasicMaterial(edges)));
    this.visible = false;
  }

  span(scene: VoxelScene, from: Cell | null | undefined, to = from): void {
    this.visible = Boolean(from && to);
    if (!from || !to) return;
    const box = new Box3().setFromPoints([centreOf(scene, from), centreOf(scene, to)]);
    box.expandByScalar(0.51).getCenter(this.position);
    box.getSize(this.scale);
  }
}

export class World {
  readonly root = new Scene();
  readonly cursor = new Marker(COLOURS.cursor, 0.45);
  readonly adding = new Marker(COLOURS.add, 0.35);
  readonly removing = new Marker(COLOURS.problem, 0.4);
  private readonly problem = new Marker(COLOURS.problem, 0.4);
  private readonly problems = new Group();
  private readonly surface = new Mesh(
    new BufferGeometry(),
    new MeshBasicMaterial({ vertexColors: true, map: faceTexture() }),
  );
  private readonly walls = new Mesh(
    CUBE,
    new MeshBasicMaterial({ color: COLOURS.box, side: BackSide, transparent: true, opacity: 0.07 }),
  );
  private readonly lines = new LineSegments(
    new BufferGeometry(),
    new LineBasicMaterial({ color: COLOURS.box, transparent: true, opacity: 0.5 }),
  );
  private built: { scene: VoxelScene; cut: number } | undefined;

  constructor() {
    this.walls.material.depthWrite = false;
    this.lines.material.depthWrite = false;
    this.root.add(this.surface, this.walls, this.lines, this.problems);
    this.root.add(this.cursor, this.adding, this.removing);
  }

  /** Answers a number that changes whenever the surface does. */
  build(scene: VoxelScene, cut: number): number {
    const { built } = this;
    this.built = { scene, cut };
    const isSameSize = built && isSame(built.scene.size, scene.size);
    if (!isSameSize) {
      const [width, depth, height] = scene.size;
      this.walls.scale.set(width, height, depth).addScalar(0.004);
      this.walls.position.set(width / 2, height / 2, depth / 2);
      this.walls.updateMatrixWorld();
      this.lines.geometry.dispose();
      this.lines.geometry = boxLines(scene);
    }
    if (!isSameSize || built.cut !== cut || !looksAlike(built.scene, scene)) {
      this.surface.geometry.dispose();
      this.surface.geometry = surfaceOf(scene, cut);
    }
    return this.surface.geometry.id;
  }

  markProblems(scene: VoxelScene, cells: Cell[]): void {
    this.problems.clear();
    for (const cell of cells.slice(0, MAX_PROBLEMS)) {
      this.problem.span(scene, cell);
      this.problems.add(new Group().copy(this.problem));
    }
  }

  hit(ray: Raycaster): Hit | null {
    const [nearest] = ray.intersectObjects([this.surface, this.walls], false);
    if (!nearest?.face || !this.built) return null;
    const { scene } = this.built;
    const { point } = nearest;
    const isVoxel = nearest.object === this.surface;
    const normal = nearest.face.normal
      .clone()
      .multiplyScalar(isVoxel ? 1 : -1)
      .round();
    const beside = (distance: number) =>
      cellOf(scene, point.clone().addScaledVector(normal, distance));
    return { point, normal, solid: isVoxel ? beside(-0.5) : null, empty: beside(0.5) };
  }
}

function looksAlike(a: VoxelScene, b: VoxelScene): boolean {
  return (
    areEqual(a.voxels, b.voxels) &&
    areEqual(a.paint?.colours, b.paint?.colours) &&
    areEqual(a.paint?.palette, b.paint?.palette)
  );
}

function areEqual<T>(a: T[] = [], b: T[] = []): boolean {
  return a === b || (a.length === b.length && a.every((n, index) => n === b[index]));
}

/** The box's edges, and a grid on its floor. */
function boxLines({ size: [width, depth, height] }: VoxelScene): BufferGeometry {
  const points: Vector3[] = [];
  const line = (from: number[], to: number[]) =>
    points.push(new Vector3().fromArray(from), new Vector3().fromArray(to));
  const step = stepFor(Math.max(width, depth), MAX_GRID_LINES);
  for (let x = 0; x < width; x += step) line([x, 0, 0], [x, 0, depth]);
  for (let z = 0; z < depth; z += step) line([0, 0, z], [width, 0, z]);
  line([width, 0, 0], [width, 0, depth]);
  line([0, 0, depth], [width, 0, depth]);
  for (const x of [0, width]) line([x, height, 0], [x, height, depth]);
  for (const z of [0, depth]) {
    line([0, height, z], [width, height, z]);
    for (const x of [0, width]) line([x, 0, z], [x, height, z]);
  }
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
