/** The editor of a room or board, and the board of a game. */

import type { Editor } from "../editor";
import type { Cell, GridScene } from "../protocol";
import { isSame, valueAt } from "../scene";
import type { Session } from "../session";
import { html, icon, iconButton, isTouched } from "../ui/dom";
import { GridInput } from "./input";
import { band, diagnosticMarks, hintMarks, pencilMark } from "./marks";
import { Brushes } from "./palette";
import { GridPicture } from "./picture";
import { listenToPointers, type Point } from "./pointers";

/** In pixels: a cell at its largest and when zoomed, and the room around the grid for rulers. */
const MAX_SIDE = 64;
const ZOOMED = 24;
const MARGIN = 24;

export class GridEditor implements Editor {
  readonly stage = html("div", { class: "stage grid", role: "grid", tabindex: 0 });
  readonly tools = html("div", { class: "tools" });
  private readonly brushes: Brushes;
  private readonly input: GridInput;
  private readonly pencilButton = iconButton("Pencil", icon("pencil"), () => this.togglePencil());
  private readonly zoomButton = iconButton("Zoom", icon("zoom"), () => this.toggleZoom());
  private readonly resizes = new ResizeObserver(() => this.fit());
  private picture: GridPicture | undefined;
  private cursor: Cell | null = null;
  /** A cell's side in pixels: at which the grid fits, and as the user has zoomed it. */
  private fitting = MAX_SIDE;
  private zoom: number | undefined;
  /** What the marks were last drawn from. */
  private marked: unknown[] = [];

  constructor(private readonly session: Session) {
    this.brushes = new Brushes(session.shown.language);
    this.input = new GridInput(session, this.brushes);
    this.pencilButton.title = "Pencil marks (P, or hold Shift)";
    this.pencilButton.ariaPressed = "false";
    this.zoomButton.hidden = true;
    this.tools.append(this.brushes.element, this.pencilButton, this.zoomButton);
    this.listen();
    this.resizes.observe(this.stage);
  }

  advice(): string {
    const { canEdit, preview, shown } = this.session;
    if (!canEdit) return "";
    const click = isTouched() ? "Tap" : "Click";
    if (preview.game) return `${shown.language.howTo[0]?.text ?? ""} ${click} a cell to change it.`;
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
    return this.zoom !== undefined;
  }

  private pictureFor({ size }: GridScene): GridPicture {
    if (this.picture && isSame(this.picture.size, size)) return this.picture;
    this.picture = new GridPicture(this.session.shown.language, size);
    this.marked = [];
    this.stage.replaceChildren(this.picture.element);
    // The style sheet makes the stage no taller than the grid needs, so that notes come close below.
    const lengths = { columns: size[0], rows: size[1], largest: MAX_SIDE, margin: MARGIN };
    for (const [name, n] of Object.entries(lengths))
      this.stage.style.setProperty(`--${name}`, `${n}`);
    this.fit();
    return this.picture;
  }

  private drawMarks(picture: GridPicture, scene: GridScene): void {
    const { hint, description, preview, eraser, shown } = this.session;
    const related = description?.is.related ?? [];
    const seen = description && related.length > 0 ? [description.cell, ...related] : [];
    const { step } = hint ?? {};
    picture.under.replaceChildren(
      step ? band([...step.clues, ...step.sees], "hint") : band(seen, "seen"),
    );

    const pencilled = this.session.marks;
    const sources = [scene, preview, hint, JSON.stringify(pencilled)];
    if (sources.every((source, index) => source === this.marked[index])) return;
    this.marked = sources;
    const marks = diagnosticMarks(preview.faults.filter(({ code }) => !code.endsWith("-hint")));
    for (const [key, value] of Object.entries(step ? {} : pencilled)) {
      const cell = key.split(",").map(Number);
      if (valueAt(scene, cell) === eraser) marks.push(pencilMark(shown.language, cell, value));
    }
    picture.over.replaceChildren();
    for (const mark of marks.concat(step ? hintMarks(shown.language, step) : []))
      picture.over.append(mark);
  }

  private fit(): void {
    const { picture, stage } = this;
    if (!picture || stage.offsetWidth === 0) return;
    const [columns, rows] = picture.size;
    const across = (stage.offsetWidth - MARGIN) / columns;
    const down = (stage.offsetHeight - MARGIN - 4) / rows;
    const exact = Math.max(0.5, Math.min(MAX_SIDE, across, down));
    // Zooming makes the stage taller, which must not move the point at which it ends.
    if (!this.isZoomed) this.fitting = exact > 8 ? Math.floor(exact) : exact;
    this.zoomButton.hidden = this.fitting > ZOOMED / 2 && !this.isZoomed;
    this.zoomButton.ariaPressed = `${this.isZoomed}`;
    const side = this.zoom ?? this.fitting;
    picture.scale(side);
    // Where there is room, a margin on the right keeps the cells in the middle.
    const spare = Math.abs(stage.offsetWidth - MARGIN - columns * side);
    picture.element.style.paddingRight = `${Math.min(MARGIN, spare)}px`;
    picture.place(this.session.cursor, this.session.pointed);
  }

  private setZoom(side: number | undefined): void {
    this.zoom = side;
    this.stage.classList.toggle("zoomed", this.isZoomed);
    this.fit();
  }

  private toggleZoom(): void {
    this.setZoom(this.isZoomed ? undefined : Math.max(ZOOMED, this.fitting));
    this.cursor = null;
    this.render();
  }

  /** What was between the fingers stays between them. */
  private pinch(factor: number, from: Point, to: Point): void {
    const { picture, stage } = this;
    if (!picture) return;
    const before = picture.bounds();
    const side = Math.min(2 * MAX_SIDE, (this.zoom ?? this.fitting) * factor);
    this.setZoom(side > this.fitting ? side : undefined);
    const after = picture.bounds();
    const grown = after.width / before.width;
    stage.scrollLeft += after.x + (from.x - before.x) * grown - to.x;
    stage.scrollTop += after.y + (from.y - before.y) * grown - to.y;
  }

  private togglePencil(): void {
    this.input.isPencilling = !this.input.isPencilling;
    this.pencilButton.ariaPressed = `${this.input.isPencilling}`;
  }

  private listen(): void {
    const { stage, input } = this;
    const cellUnder = (event: PointerEvent) => this.picture?.cellUnder(event) ?? [];
    listenToPointers(stage, {
      press: (event) => {
        input.press(cellUnder(event), event);
        this.render();
      },
      move: (event) => input.move(cellUnder(event)),
      release: () => input.release(),
      cancel: () => input.cancel(),
      pinch: (factor, from, to) => this.pinch(factor, from, to),
    });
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
