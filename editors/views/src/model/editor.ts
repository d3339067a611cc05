/** A model's two views, with their tools and keys. */

import type { OrbitControls } from "three/addons/controls/OrbitControls.js";
import { Drawing, Picture } from "../drawing";
import type { Editor } from "../editor";
import type { Cell, Side, VoxelScene } from "../protocol";
import { moved, valueAt } from "../scene";
import type { Session } from "../session";
import { button, capitalized, html, icon, iconButton, isTouched, setText } from "../ui/dom";
import { Toggles } from "../ui/toggles";
import { SIDES } from "./camera";
import { Space, type Tool } from "./space";

const STEPS: Record<string, Cell> = {
  PageUp: [-1, 0, 0],
  PageDown: [1, 0, 0],
  ArrowUp: [0, -1, 0],
  ArrowDown: [0, 1, 0],
  ArrowLeft: [0, 0, -1],
  ArrowRight: [0, 0, 1],
};

const TURN = Math.PI / 12;
const NUDGES: Record<string, (orbit: OrbitControls) => void> = {
  ArrowLeft: (orbit) => orbit.rotateLeft(TURN),
  ArrowRight: (orbit) => orbit.rotateLeft(-TURN),
  ArrowUp: (orbit) => orbit.rotateUp(TURN),
  ArrowDown: (orbit) => orbit.rotateUp(-TURN),
  "+": (orbit) => orbit.dollyIn(0.8),
  "=": (orbit) => orbit.dollyIn(0.8),
  "-": (orbit) => orbit.dollyOut(0.8),
};

const VALUES: Record<string, string> = { "1": "1", "0": "0", Delete: "0", Backspace: "0" };

export class ModelEditor implements Editor {
  readonly stage = html("div", { class: "stage model" });
  readonly tools = html("div", { class: "tools" });
  private readonly viewport = html("div", {
    class: "viewport flat",
    role: "application",
    tabindex: 0,
  });
  private readonly drawing = new Drawing();
  private readonly picture = new Picture();
  private readonly space: Space | undefined;
  private readonly views: Toggles<"3D" | "ASCII">;
  private readonly sides = new Toggles<Side>("Side to look from", "front", () => this.turn());
  private readonly brushes = new Toggles<Tool>("Palette", "add", () => this.render());
  private readonly slider = html("input", { type: "range", min: 1, "aria-label": "Layers shown" });
  private readonly layers = html("output", { "aria-hidden": "true" });
  private readonly cutter = html("div", { class: "cutter" });
  private readonly copy = button("Copy Drawing", () => void this.copyDrawing());
  private cut = 0;

  constructor(private readonly session: Session) {
    const { memory } = session.host;
    this.space = Space.open(session, (cell) => this.reveal(cell));
    this.views = new Toggles("View", memory.modelView ?? "3D", (view) => {
      memory.modelView = view;
      session.host.remember();
      this.render();
    });
    for (const view of ["3D", "ASCII"] as const)
      this.views.add(view, (choose) => button(view, choose));
    for (const side of SIDES) this.sides.add(side, (choose) => button(capitalized(side), choose));
    for (const tool of ["select", "add", "remove"] as const) {
      this.brushes.add(tool, (choose) => iconButton(capitalized(tool), icon(tool), choose));
    }
    this.slider.oninput = () => {
      this.cut = Number(this.slider.max) - this.slider.valueAsNumber;
      this.render();
    };
    const fit = iconButton("Fit", icon("fit"), () => this.space?.fit());
    this.slider.title = "Cut away the top layers";
    this.cutter.append(this.slider, this.layers, fit);
    this.viewport.ariaLabel = "Model. Arrows, Page Up and Page Down move, and Space sets a voxel.";
    this.viewport.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || !this.type(event)) return;
      event.preventDefault();
      event.stopPropagation();
    };
    this.viewport.append(this.space?.element ?? this.picture.element, this.drawing.element);
    this.tools.append(this.views.element, this.brushes.element);
    this.stage.append(
      this.viewport,
      html("div", { class: "bar" }, this.sides.element, this.cutter, this.copy),
    );
    this.look();
  }

  advice(): string {
    const { canEdit, scene } = this.session;
    if (!scene) return "This model is too large for the 3D view.";
    if (!this.isInSpace) {
      return canEdit ? "Arrows, Page Up and Page Down move. Space adds or removes a voxel." : "";
    }
    if (isTouched()) return canEdit ? "Tap to add or remove, and drag to turn." : "Drag to turn.";
    if (!canEdit) return "Drag to turn, and scroll to zoom.";
    return "Click to add, right-click to remove, drag to turn. Shift and a drag fill a slab.";
  }

  render(): void {
    const { space, isInSpace, isAscii } = this;
    const { preview, scene } = this.session;
    this.drawing.element.hidden = !isAscii;
    (space ?? this.picture).element.hidden = isAscii;
    this.views.element.hidden = !scene || this.isPastText;
    this.brushes.element.hidden = !isInSpace || preview.version === null;
    this.cutter.hidden = !isInSpace;
    this.copy.hidden = !isAscii;
    if (isAscii) this.drawing.show(preview);
    else if (!space) this.picture.show(preview);
    if (!space || !isInSpace) return;

    const [, , height] = (scene as VoxelScene).size;
    this.cut = Math.min(this.cut, height - 1);
    this.slider.max = `${height}`;
    this.slider.value = `${height - this.cut}`;
    this.slider.ariaValueText = this.cut === 0 ? "All layers" : `From layer ${this.cut + 1} down`;
    setText(this.layers, `${height - this.cut}/${height}`);
    space.cut = this.cut;
    space.tool = this.brushes.chosen;
    space.render();
  }

  dispose(): void {
    this.space?.dispose();
  }

  private get isInSpace(): boolean {
    return Boolean(this.space) && !this.isAscii;
  }

  private get isAscii(): boolean {
    return !this.session.scene || (this.views.chosen === "ASCII" && !this.isPastText);
  }

  /** A scene that is larger than any model has no drawing. */
  private get isPastText(): boolean {
    const { scene, preview } = this.session;
    return scene?.kind === "voxels" && scene.voxels.length > 0 && preview.lines.length === 0;
  }

  private async copyDrawing(): Promise<void> {
    const { session } = this;
    try {
      await navigator.clipboard.writeText(`${session.preview.lines.join("\n")}\n`);
      session.tell({ ok: true, message: "Copied the drawing." });
    } catch {
      getSelection()?.selectAllChildren(this.drawing.element);
      session.tell({ ok: false, message: "The drawing is selected, for you to copy." });
    }
  }

  private look(): void {
    const look = { side: this.sides.chosen, svg: !this.space };
    this.session.host.connection.send({ kind: "look", look });
  }

  private turn(): void {
    this.look();
    this.space?.camera.face(this.sides.chosen);
    if (this.session.scene) this.space?.fit();
  }

  /** Nothing is edited out of sight. */
  private reveal([layer = 1]: Cell): void {
    this.cut = Math.min(this.cut, layer - 1);
  }

  /** Answers whether the key meant anything. */
  private type({ key, shiftKey }: KeyboardEvent): boolean {
    const { session, space } = this;
    const { scene, cursor } = session;
    if (!scene) return false;
    const [step, nudge] = [STEPS[key], NUDGES[key]];
    if (space && this.isInSpace && (key === "Home" || (nudge && (shiftKey || !step)))) {
      if (nudge) nudge(space.camera.orbit);
      else space.fit();
      return true;
    }
    const cell = cursor ? moved(scene, cursor, step ?? []) : [1, 1, 1];
    const now = valueAt(scene, cell);
    const other = now === "1" ? "0" : "1";
    const value = key === " " || key === "Enter" ? other : VALUES[key];
    if (!step && !value) return false;
    this.reveal(cell);
    session.point(null);
    if (value && value !== now) session.paint([{ cell, value }]);
    session.commit(cell);
    return true;
  }
}
