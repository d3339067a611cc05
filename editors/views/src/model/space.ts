/** The 3D view, and what the pointer does in it. */

import { type Box2, Plane, Vector2, Vector3, WebGLRenderer } from "three";
import type { Cell, VoxelScene } from "../protocol";
import { cellAt, contains, isSame, moved } from "../scene";
import type { Session } from "../session";
import { html } from "../ui/dom";
import { Camera } from "./camera";
import { cellOf } from "./faces";
import type { Hit } from "./hit";
import { rulerLabels } from "./rulers";
import { World } from "./world";

export type Tool = "select" | "add" | "remove";

/** A press that travels fewer pixels than this is a click, not a turn of the camera. */
const CLICK_PX = 5;
/** How far a smoothed line reaches past its box. */
const BLUR_PX = 2;

interface Press {
  start: PointerEvent;
  tool: Tool;
  hit: Hit | null;
  /** The far corner of the slab that Shift and a drag mark out. */
  corner?: Cell;
}

export class Space {
  readonly element: HTMLElement;
  readonly camera: Camera;
  tool: Tool = "add";
  /** How many layers are cut away from the top. */
  cut = 0;
  private readonly world = new World();
  private readonly rulers = html("div", { class: "rulers", "aria-hidden": "true" });
  private readonly resizes = new ResizeObserver(() => this.resize());
  private size: Cell = [];
  private hover: PointerEvent | undefined;
  private press: Press | undefined;
  private frame = 0;
  /** What the canvas and the rulers were last drawn from. */
  private viewpoint = "";
  private labelled = "";

  /** `undefined` where there is no WebGL. */
  static open(session: Session, onAdd: (cell: Cell) => void): Space | undefined {
    const canvas = html("canvas", { role: "img", "aria-label": "3D view" });
    const context = canvas.getContext("webgl2", { antialias: true, preserveDrawingBuffer: true });
    return context ? new Space(session, new WebGLRenderer({ canvas, context }), onAdd) : undefined;
  }

  private constructor(
    private readonly session: Session,
    private readonly renderer: WebGLRenderer,
    private readonly onAdd: (cell: Cell) => void,
  ) {
    const canvas = renderer.domElement;
    renderer.setClearAlpha(0);
    this.element = html("div", { class: "space" }, canvas, this.rulers);
    this.camera = new Camera(canvas, () => this.render());
    this.resizes.observe(this.element);
    // In the capturing phase, to stop the camera before it starts on a slab's drag.
    this.element.addEventListener("pointerdown", (event) => this.down(event), { capture: true });
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.up(event));
    canvas.addEventListener("pointercancel", () => this.endPress());
    canvas.addEventListener("pointerleave", () => this.move(undefined));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => this.resize());
  }

  private get scene(): VoxelScene {
    return this.session.scene as VoxelScene;
  }

  render(): void {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      if (this.session.scene) this.draw();
    });
  }

  fit(): void {
    this.camera.fit(this.scene);
    this.render();
  }

  dispose(): void {
    cancelAnimationFrame(this.frame);
    this.resizes.disconnect();
    this.camera.orbit.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  private resize(): void {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width === 0 || height === 0) return;
    this.renderer.setPixelRatio(devicePixelRatio);
    this.renderer.setSize(width, height, false);
    this.camera.lens.aspect = width / height;
    this.camera.lens.updateProjectionMatrix();
    if (this.camera.isFitted) this.camera.fit(this.scene);
    this.viewpoint = this.labelled = "";
    this.draw();
  }

  private draw(): void {
    const { scene, world, session, press } = this;
    const { lens } = this.camera;
    if (!isSame(this.size, scene.size)) this.camera.fit(scene);
    this.size = scene.size;
    world.build(scene, this.cut);

    const tool = press?.corner ? press.tool : this.tool;
    const hit = press?.corner ? press.hit : this.hover && this.hitAt(this.hover);
    const target = session.canEdit && hit ? targetOf(hit, tool) : null;
    const aim = target && contains(scene, target) ? target : null;
    world.adding.span(scene, tool === "add" ? aim : null, press?.corner ?? aim);
    world.removing.span(scene, tool === "remove" ? aim : null, press?.corner ?? aim);
    const [layer = 0] = session.cursor ?? [];
    world.cursor.span(scene, layer > this.cut ? session.cursor : null);
    const marked = session.preview.faults.flatMap(({ cells }) => cells);
    world.markProblems(scene, scene.gaps.map((gap) => cellAt(scene, gap)).concat(marked));

    const viewpoint = JSON.stringify([scene.size, lens.position, lens.quaternion]);
    if (viewpoint !== this.viewpoint) this.paint();
    else if (!world.changed.isEmpty()) this.paint(this.camera.areaOf(world.changed));
    this.viewpoint = viewpoint;
    if (this.labelled === viewpoint + session.inspected) return;
    this.labelled = viewpoint + session.inspected;
    this.rulers.replaceChildren(...rulerLabels(scene, lens, session.inspected));
  }

  /** A whole frame is dear without a graphics card, so an edit paints only its own area. */
  private paint(area?: Box2): void {
    const { renderer, world } = this;
    renderer.setScissorTest(area !== undefined);
    if (area) {
      const size = renderer.getSize(new Vector2());
      const from = area.min.multiply(size).floor().subScalar(BLUR_PX);
      const to = area.max.multiply(size).ceil().addScalar(BLUR_PX);
      renderer.setScissor(from.x, from.y, to.x - from.x, to.y - from.y);
    }
    renderer.render(world.root, this.camera.lens);
    world.changed.makeEmpty();
  }

  private hitAt(event: PointerEvent): Hit | null {
    return this.world.hit(this.camera.rayAt(event), this.scene, this.cut);
  }

  private down(start: PointerEvent): void {
    // A second finger makes it a pinch.
    if (!start.isPrimary || start.button === 1) {
      this.endPress();
      return;
    }
    const tool = start.button === 2 ? "remove" : this.tool;
    const hit = this.hitAt(start);
    this.press = { start, tool, hit };
    const target = hit && targetOf(hit, tool);
    if (!start.shiftKey || tool === "select" || !target || !contains(this.scene, target)) return;
    this.press.corner = target;
    this.camera.orbit.enabled = false;
    this.renderer.domElement.setPointerCapture(start.pointerId);
  }

  private move(event: PointerEvent | undefined): void {
    const { press, scene } = this;
    this.hover = event?.buttons === 0 ? event : undefined;
    if (event && press?.corner && press.hit) {
      const { normal, point } = press.hit;
      const plane = new Plane().setFromNormalAndCoplanarPoint(normal, point);
      const reached = this.camera.rayAt(event).intersectPlane(plane, new Vector3());
      reached?.addScaledVector(normal, press.tool === "add" ? 0.5 : -0.5);
      if (reached) press.corner = moved(scene, cellOf(scene, reached), []);
    } else if (event && press && hasTravelled(press.start, event)) {
      this.endPress();
    }
    const hit = this.hover && this.hitAt(this.hover);
    const cell = hit ? (hit.solid ?? hit.empty) : null;
    this.session.point(cell && contains(scene, cell) ? cell : null);
    this.render();
  }

  private up(event: PointerEvent): void {
    const { press, session, scene } = this;
    this.endPress();
    if (!press?.hit || (!press.corner && hasTravelled(press.start, event))) return;
    const tool = session.canEdit ? press.tool : "select";
    const target = targetOf(press.hit, tool);
    if (!target) return;
    if (!contains(scene, target)) {
      const message =
        "That is outside the box. More has actions that insert a layer, row or column.";
      session.tell({ ok: false, message });
      return;
    }
    const corner = press.corner ?? target;
    if (tool === "add") this.onAdd(target);
    if (tool !== "select") {
      const value = tool === "add" ? "1" : "0";
      session.paint(cellsBetween(target, corner).map((cell) => ({ cell, value })));
    }
    session.commit(corner);
    // Another face is under the pointer now.
    this.move(event);
  }

  private endPress(): void {
    this.press = undefined;
    this.camera.orbit.enabled = true;
    this.render();
  }
}

function targetOf({ solid, empty }: Hit, tool: Tool): Cell | null {
  if (tool === "select") return solid ?? empty;
  return tool === "add" ? empty : solid;
}

function hasTravelled(from: PointerEvent, to: PointerEvent): boolean {
  return Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) >= CLICK_PX;
}

function cellsBetween(from: Cell, to: Cell): Cell[] {
  let cells: Cell[] = [[]];
  for (const [axis, start] of from.entries()) {
    const end = to[axis] ?? start;
    const span = Array.from(
      { length: Math.abs(end - start) + 1 },
      (_, n) => Math.min(start, end) + n,
    );
    cells = cells.flatMap((cell) => span.map((n) => [...cell, n]));
  }
  return cells;
}
