/** The editor of a room or board, and the board of a game. */

import { html, icon, iconButton, isTouched } from "../dom";
import type { Editor } from "../editor";
import type { Memory } from "../host";
import type { Cell, GridScene } from "../protocol";
import { isSame, valueAt } from "../scene";
import type { Session } from "../session";
import { artOf } from "./art";
import { GridInput } from "./input";
import { band, faultMarks, hintMarks, pencilMark } from "./marks";
import { Brushes } from "./palette";
import { Pencil } from "./pencil";
import { GridPicture } from "./picture";

/** In pixels: a cell at its largest and when zoomed, and the room around the grid for rulers. */
const LARGEST = 64;
const ZOOMED = 24;
const MARGIN = 24;

export class GridEditor implements Editor {
  readonly stage = html("div", { class: "stage grid", role: "grid", tabindex: 0 });
  readonly tools = html("div", { class: "tools" });
  readonly pencil: Pencil;
  private readonly brushes: Brushes;
  private readonly input: GridInput;
  private readonly pencilButton = iconButton("Pencil", icon("pencil"), () => this.togglePencil());
  private readonly zoomButton = iconButton("Zoom", icon("zoom"), () => this.toggleZoom());
  private readonly resizes = new ResizeObserver(() => this.fit());
  private picture: GridPicture | undefined;
  private cursor: Cell | null = null;
  /** What the marks were last drawn from. */
  private marked: unknown[] = [];

  constructor(
    private readonly session: Session,
    memory: Memory,
  ) {
    this.pencil = new Pencil(session, memory);
    this.brushes = new Brushes(session.shown);
    this.input = new GridInput(session, this.brushes, this.pencil);
    this.pencilButton.title = "Pencil marks (P, or hold Shift)";
    this.pencilButton.ariaPressed = "false";
    this.zoomButton.ariaPressed = "false";
    this.zoomButton.hidden = true;
    this.tools.append(this.brushes.element, this.pencilButton, this.zoomButton);
    this.listen();
    this.resizes.observe(this.stage);
  }

  advice(): string {
    const { canEdit, preview } = this.session;
    if (!canEdit) return "";
    const click = isTouched() ? "Tap" : "Click";
    if (preview.game) return `A number says how many blues it sees. ${click} a cell to colour it.`;
    if (isTouched()) return "Tap or drag to paint.";
    return "Click, drag or type to paint. Right-click to erase.";
  }

  render(): void {
    const { session, stage } = this;
    const { preview, cursor } = session;
    const scene = session.scene as GridScene;
    const picture = this.pictureFor(scene);
    picture.draw(scene);
    picture.place(cursor, session.pointed);
    this.drawMarks(picture, scene);

    this.brushes.element.hidden = Boolean(preview.game);
    this.pencilButton.hidden = !preview.game;
    stage.ariaLabel = `${session.shown.name}, ${scene.size[1]} rows and ${scene.size[0]} columns`;
    stage.ariaReadOnly = `${!session.canEdit}`;
    const current = cursor && picture.elementOf(cursor);
    if (current) stage.setAttribute("aria-activedescendant", current.id);
    else stage.removeAttribute("aria-activedescendant");
    if (this.isZoomed && !isSame(cursor, this.cursor)) {
      current?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
    this.cursor = cursor;
  }

  dispose(): void {
    this.resizes.disconnect();
  }

  private get isZoomed(): boolean {
    return this.zoomButton.ariaPressed === "true";
  }

  private pictureFor({ size }: GridScene): GridPicture {
    if (this.picture && isSame(this.picture.size, size)) return this.picture;
    this.picture = new GridPicture(artOf(this.session.preview.language), size);
    this.marked = [];
    this.stage.replaceChildren(this.picture.element);
    // The style sheet makes the stage no taller than the grid needs, so that notes come close below.
    const lengths = { columns: size[0], rows: size[1], largest: LARGEST, margin: MARGIN };
    for (const [name, n] of Object.entries(lengths))
      this.stage.style.setProperty(`--${name}`, `${n}`);
    this.fit();
    return this.picture;
  }

  private drawMarks(picture: GridPicture, scene: GridScene): void {
    const { hint, description, preview, eraser } = this.session;
    const related = description?.is.related ?? [];
    const seen = description && related.length > 0 ? [description.cell, ...related] : [];
    const { step } = hint ?? {};
    picture.under.replaceChildren(
      step ? band([...step.clues, ...step.sees], "hint") : band(seen, "seen"),
    );

    const pencilled = this.pencil.marks();
    const sources = [scene, preview, hint, JSON.stringify(pencilled)];
    if (sources.every((source, index) => source === this.marked[index])) return;
    this.marked = sources;
    const marks = faultMarks(preview.faults.filter(({ code }) => code !== "ohno-hint"));
    for (const [key, value] of Object.entries(step ? {} : pencilled)) {
      const cell = key.split(",").map(Number);
      if (valueAt(scene, cell) === eraser) marks.push(pencilMark(cell, value));
    }
    picture.over.replaceChildren();
    for (const mark of marks.concat(step ? hintMarks(step) : [])) picture.over.append(mark);
  }

  private fit(): void {
    const { picture, stage } = this;
    if (!picture || stage.offsetWidth === 0) return;
    const [columns, rows] = picture.size;
    const across = (stage.offsetWidth - 2 * MARGIN) / columns;
    const fitting = Math.max(
      0.5,
      Math.min(LARGEST, across, (stage.offsetHeight - MARGIN - 4) / rows),
    );
    this.zoomButton.hidden = fitting > ZOOMED / 2 && !this.isZoomed;
    const side = fitting > 8 ? Math.floor(fitting) : fitting;
    picture.scale(this.isZoomed ? Math.max(ZOOMED, side) : side);
    picture.place(this.session.cursor, this.session.pointed);
  }

  private toggleZoom(): void {
    this.zoomButton.ariaPressed = `${!this.isZoomed}`;
    this.stage.classList.toggle("zoomed", this.isZoomed);
    this.fit();
    this.cursor = null;
    this.render();
  }

  private togglePencil(): void {
    this.input.isPencilling = !this.input.isPencilling;
    this.pencilButton.ariaPressed = `${this.input.isPencilling}`;
  }

  private listen(): void {
    const { stage, input } = this;
    const cellUnder = (event: PointerEvent) => this.picture?.cellUnder(event) ?? [];
    stage.onpointerdown = (event) => {
      const isOnGrid = event.target !== stage;
      if (!isOnGrid || !event.isPrimary || (event.button !== 0 && event.button !== 2)) return;
      stage.setPointerCapture(event.pointerId);
      input.press(cellUnder(event), event);
      this.render();
    };
    stage.onpointermove = (event) => {
      if (event.isPrimary) input.move(cellUnder(event));
    };
    stage.onpointerup = stage.onpointercancel = stage.onlostpointercapture = () => input.release();
    stage.onpointerleave = () => this.session.point(null);
    stage.oncontextmenu = (event) => event.preventDefault();
    stage.onkeydown = (event) => {
      // AltGr, which some keyboards need for #, counts as Ctrl and Alt on Windows.
      if (event.metaKey || (event.ctrlKey && !event.altKey)) return;
      if (event.key.toLowerCase() === "p" && this.session.preview.game) this.togglePencil();
      else if (!input.type(event)) return;
      event.preventDefault();
      event.stopPropagation();
    };
  }
}
