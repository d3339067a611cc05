import assert from "node:assert/strict";
import type { Locator } from "playwright-core";
import { eventually } from "../eventually.ts";
import { exactly, type Rgb } from "../looks.ts";

export class Editor {
  readonly root: Locator;

  constructor(root: Locator) {
    this.root = root;
  }

  /** The lines on screen, down to the last that is not blank. */
  async lines({ hints }: { hints: boolean }): Promise<string[]> {
    const runs = hints ? ":scope > span > span" : ':scope > span > span:not([class*="dyn-rule"])';
    const lines = await this.root
      .locator(".view-line")
      .evaluateAll(
        (elements: HTMLElement[], selector) =>
          elements
            .sort((a, b) => a.offsetTop - b.offsetTop)
            .map((line) => Array.from(line.querySelectorAll(selector), (run) => run.textContent)),
        runs,
      );
    const text = lines.map((line) => line.join("").replaceAll("\u00a0", " ").trimEnd()).join("\n");
    return text.trimEnd().split("\n");
  }

  /** Waits until the editor shows exactly these lines, inlay hints included. */
  shows(expected: string[]): Promise<void> {
    return eventually(async () => assert.deepEqual(await this.lines({ hints: true }), expected));
  }

  /** Waits until the text itself, without its inlay hints, is these lines. */
  holds(expected: string[]): Promise<void> {
    return eventually(async () => assert.deepEqual(await this.lines({ hints: false }), expected));
  }

  /** The rows of a drawing that hang below the text, indented as they stand on the screen. */
  hangingRows(): Promise<string[]> {
    return this.root.locator('.view-line [class*="ced-"]').evaluateAll((spans: HTMLElement[]) => {
      const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
      return spans
        .map((span) => getComputedStyle(span, "::before"))
        .filter(({ position }) => position === "absolute")
        .sort((a, b) => Number.parseFloat(a.top) - Number.parseFloat(b.top))
        .map(({ content, left, fontSize, fontFamily }) => {
          pen.font = `${fontSize} ${fontFamily}`;
          const indent = Math.round(Number.parseFloat(left) / pen.measureText("0").width);
          return " ".repeat(indent) + content.slice(1, -1);
        });
    });
  }

  lens(title: RegExp): Locator {
    return this.root.locator(".codelens-decoration a").filter({ hasText: title });
  }

  /** The first run of one colour that has exactly this text. */
  token(text: string): Locator {
    return this.root
      .locator(".view-line span span")
      .filter({ hasText: exactly(text) })
      .first();
  }
}

export async function colourOf(element: Locator, property = "color"): Promise<Rgb> {
  const css = await element.evaluate(
    (node, name) => getComputedStyle(node).getPropertyValue(name),
    property,
  );
  const [red = 0, green = 0, blue = 0] = css.match(/\d+/g)?.map(Number) ?? [];
  return [red, green, blue];
}
