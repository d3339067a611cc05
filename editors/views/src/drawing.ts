/** The ASCII drawing, and the server's SVG. */

import type { Editor } from "./editor";
import type { Preview } from "./protocol";
import type { Session } from "./session";
import { html } from "./ui/dom";

/** ASCII art with the cursor's characters marked. The style sheet sizes it to fit. */
export class Drawing {
  readonly element = html("pre", { id: "drawing", role: "img", "aria-label": "ASCII drawing" });
  private drawn: Preview | undefined;

  show(preview: Preview): void {
    if (preview === this.drawn) return;
    this.drawn = preview;
    const { lines, marks } = preview;
    const columns = lines.reduce((widest, line) => Math.max(widest, line.length), 0);
    this.element.style.setProperty("--columns", `${columns}`);
    this.element.style.setProperty("--rows", `${lines.length}`);

    const drawing = document.createDocumentFragment();
    for (const [row, line] of lines.entries()) {
      const inRow = marks.filter((mark) => mark.line === row).sort((a, b) => a.start - b.start);
      let column = 0;
      for (const { start, end } of inRow) {
        drawing.append(line.slice(column, start), html("mark", {}, line.slice(start, end)));
        column = end;
      }
      drawing.append(`${line.slice(column)}\n`);
    }
    this.element.replaceChildren(drawing);
  }
}

/** The server's picture holds no script and none of the user's text. */
export function pictureOf(svg: string): Element {
  return new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
}

export class Picture {
  readonly element = html("figure", { id: "picture", role: "img", "aria-label": "Shaded picture" });
  private drawn: string | null = null;

  show({ svg }: Preview): void {
    if (svg === this.drawn) return;
    this.drawn = svg;
    this.element.replaceChildren(svg ? pictureOf(svg) : "");
  }
}

/** For a room or board that has no scene: it is too large, or cannot be read. */
export class TextPreview implements Editor {
  private readonly drawing = new Drawing();
  readonly stage = html("div", { class: "stage flat" }, this.drawing.element);
  readonly tools = html("div", { class: "tools" });

  constructor(private readonly session: Session) {}

  advice(): string {
    const { lines, status } = this.session.preview;
    return lines.length > 0 ? "This puzzle is too large to edit in a picture." : status;
  }

  render(): void {
    this.drawing.show(this.session.preview);
  }

  dispose(): void {}
}
