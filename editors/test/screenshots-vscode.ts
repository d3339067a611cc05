/** The README's animation, and a picture of each view, from VS Code. */

import { readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { centreOf, type Point } from "./support/picture.ts";
import { textOf } from "./support/puzzles.ts";
import { EDITORS, Sandbox } from "./support/sandbox.ts";
import type { Workbench } from "./support/vscode/workbench.ts";
import { inWindow } from "./support/vscode.ts";

const SETTINGS = {
  "breadcrumbs.enabled": false,
  "editor.cursorBlinking": "solid",
  "editor.fontSize": 14,
  "editor.lightbulb.enabled": "off",
  "editor.scrollbar.horizontal": "hidden",
  "editor.scrollbar.vertical": "hidden",
  "workbench.activityBar.location": "hidden",
  "workbench.colorTheme": "Dark Modern",
};

/** Long enough for the text, the hints and the lens to follow an edit. */
const SETTLE_MS = 900;

const POINTER = Buffer.from(
  '<svg width="16" height="22"><path d="M1 1v17l4-4 3 7 3-1-3-7h6z" fill="#fff" stroke="#000"/></svg>',
);

/** Stop motion, so that the film's pace does not depend on the machine's. */
class Film {
  private readonly code: Workbench;
  private readonly frames: Buffer[] = [];
  private readonly delays: number[] = [];
  private pointer: Point | undefined;

  constructor(code: Workbench) {
    this.code = code;
  }

  async frame(delay: number): Promise<void> {
    const { page } = this.code;
    await page.waitForTimeout(delay < 200 ? 150 : SETTLE_MS);
    const editors = page.locator(".part.editor");
    const { x, y } = (await editors.boundingBox()) ?? { x: 0, y: 0 };
    const frame = sharp(await editors.screenshot());
    if (this.pointer) {
      const [left, top] = [Math.round(this.pointer[0] - x), Math.round(this.pointer[1] - y)];
      frame.composite([{ input: POINTER, left, top }]);
    }
    this.frames.push(await frame.toBuffer());
    this.delays.push(delay);
  }

  async move(point: Point): Promise<void> {
    this.pointer = point;
    await this.code.page.mouse.move(...point);
  }

  async click(point: Point, delay = 550): Promise<void> {
    await this.move(point);
    await this.code.page.mouse.click(...point);
    await this.frame(delay);
  }

  async drag(points: Point[]): Promise<void> {
    for (const [index, point] of points.entries()) {
      await this.move(point);
      if (index === 0) await this.code.page.mouse.down();
      await this.frame(130);
    }
    await this.code.page.mouse.up();
    await this.frame(800);
  }

  async save(path: string): Promise<void> {
    const film = sharp(this.frames, { join: { animated: true } });
    await film
      .gif({ delay: this.delays, colours: 96, dither: 0, interFrameMaxError: 4 })
      .toFile(path);
  }
}

function sample(language: string): string {
  return readFileSync(join(EDITORS, `../src/puzzles/${language}/example.${language}`), "utf8");
}

export async function photographVsCode(images: string): Promise<void> {
  const rows = sample("ohno").trimEnd().split("\n").slice(1);
  const givens = `// @game ${rows.join("/").replaceAll(" ", "")}`;
  const sandbox = new Sandbox({
    "board.ohno": sample("ohno"),
    "game.ohno": textOf(["// A game", givens, ...rows]),
    "storeroom.chest": sample("chest"),
    "chair.vox": sample("vox"),
  });
  const screen = { viewport: { width: 960, height: 640 } };
  await inWindow(sandbox, (code) => shoot(code, images), SETTINGS, screen);
}

async function shoot(code: Workbench, images: string): Promise<void> {
  await code.open("board.ohno");
  await code.command("View: Toggle Primary Side Bar Visibility");
  await code.openPreview();
  await code.command("View: Show Single Editor Tab");
  const film = new Film(code);
  const cell = (row: number, column: number) => centreOf(code.cell(row, column));
  const press = async (name: string, delay?: number) =>
    film.click(await centreOf(code.button(name)), delay);
  const still = async (name: string) => {
    await code.page.waitForTimeout(SETTLE_MS);
    await code.find(".page").screenshot({ path: join(images, `${name}.png`) });
  };
  const turnTo = async (name: string, title: string) => {
    await code.open(name);
    await code.says("h1", title);
  };
  await code.find(".deduced").first().waitFor();
  await still("board");

  await turnTo("storeroom.chest", "A storeroom");
  await still("room");
  await film.frame(1000);
  await film.click(await cell(6, 7));
  await film.click(await cell(6, 8));
  await press("Wall", 300);
  await film.drag([await cell(2, 5), await cell(3, 5), await cell(3, 4), await cell(3, 3)]);

  await turnTo("chair.vox", "A chair");
  await still("model");
  await film.frame(700);
  const at = (point: number[]) => code.voxelPoint([3, 3, 4], point);
  await film.click(await at([0.5, 2, 1.5]));
  await film.click(await at([2.5, 2, 1.5]), 800);
  const [x, y] = await at([3, 1, 3]);
  await film.drag([0, 1, 2, 3, 4, 5].map((step) => [x + step * 16, y]));

  await turnTo("game.ohno", "A game");
  await film.frame(700);
  await press("Hint", 1600);
  await press("Hint", 2200);
  await press("Hint", 1200);
  await still("game");
  await press("Apply", 1400);
  await film.save(join(images, "vscode.gif"));
}
