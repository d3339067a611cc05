/** Where the model is seen from. */

import {
  Box2,
  type Box3,
  MathUtils,
  PerspectiveCamera,
  type Ray,
  Raycaster,
  Vector2,
  Vector3,
} from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";
import type { Side, VoxelScene } from "../protocol";

export const SIDES: Side[] = ["front", "right", "back", "left"];

/** From above and to the right, like the ASCII drawing. */
const HOME = { tilt: 1.08, turn: 0.56 };
/** The share of the view that a fitted box spans, which leaves room for its numbers. */
const FILL = 0.84;

export class Camera {
  readonly lens = new PerspectiveCamera(24, 1, 0.1, 10_000);
  readonly orbit: OrbitControls;
  /** Until the user moves the camera, it follows the size of the pane. */
  isFitted = true;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    onMove: () => void,
  ) {
    this.orbit = new OrbitControls(this.lens, canvas);
    this.orbit.minDistance = 2;
    this.orbit.addEventListener("change", () => {
      this.isFitted = false;
      onMove();
    });
    this.face("front");
  }

  face(side: Side): void {
    const turn = HOME.turn + (SIDES.indexOf(side) * Math.PI) / 2;
    this.lens.position.setFromSphericalCoords(10, HOME.tilt, turn).add(this.orbit.target);
  }

  /** Keeps the direction, and comes as close as shows the whole box. */
  fit({ size: [width, depth, height] }: VoxelScene): void {
    const { lens, orbit } = this;
    const back = lens.position.clone().sub(orbit.target).normalize();
    const right = lens.up.clone().cross(back).normalize();
    const up = back.clone().cross(right);
    const slope = Math.tan(MathUtils.degToRad(lens.fov / 2)) * FILL;
    // A tiny model would otherwise fill the pane with one voxel.
    let distance = 12;
    for (let n = 0; n < 8; n++) {
      const corner = new Vector3((n & 1) - 0.5, ((n >> 1) & 1) - 0.5, (n >> 2) - 0.5);
      corner.multiply(new Vector3(width, height, depth));
      const reach = Math.max(Math.abs(corner.dot(right)) / lens.aspect, Math.abs(corner.dot(up)));
      distance = Math.max(distance, corner.dot(back) + reach / slope);
    }
    orbit.target.set(width / 2, height / 2, depth / 2);
    orbit.maxDistance = distance * 4;
    lens.near = distance / 50;
    lens.far = distance * 6;
    lens.updateProjectionMatrix();
    lens.position.copy(orbit.target).addScaledVector(back, distance);
    orbit.update();
    this.isFitted = true;
  }

  rayAt({ clientX, clientY }: MouseEvent): Ray {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    const point = new Vector2(
      ((clientX - left) / width) * 2 - 1,
      1 - ((clientY - top) / height) * 2,
    );
    const ray = new Raycaster();
    this.lens.updateMatrixWorld();
    ray.setFromCamera(point, this.lens);
    return ray.ray;
  }

  /** The part of the view that a box covers, from 0 to 1 and from the bottom left. */
  areaOf({ min, max }: Box3): Box2 {
    const whole = new Box2(new Vector2(), new Vector2(1, 1));
    const area = new Box2();
    this.lens.updateMatrixWorld();
    for (let n = 0; n < 8; n++) {
      const corner = new Vector3(
        (n & 1 ? max : min).x,
        (n & 2 ? max : min).y,
        (n & 4 ? max : min).z,
      );
      const { x, y, z } = corner.project(this.lens);
      // It reaches behind the camera.
      if (Math.abs(z) > 1) return whole;
      area.expandByPoint(new Vector2(x + 1, y + 1).divideScalar(2));
    }
    return area;
  }
}
