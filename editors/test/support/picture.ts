/** Works a picture as a user does, in a page of its own or in a webview. */

import assert from "node:assert/strict";
import type { FrameLocator, Locator, Page } from "playwright-core";
import { eventually, TIMEOUT_MS } from "./eventually.ts";

export type Point = [x: number, y: number];
type Button = "left" | "right";

export class Picture {
  readonly page: Page;
  private readonly frame: Page | FrameLocator;

  constructor(page: Page, frame: Page | FrameLocator = page) {
    page.setDefaultTimeout(TIMEOUT_MS);
    this.page = page;
    this.frame = frame;
  }

  find(selector: string): Locator {
    return this.frame.locator(selector);
  }

  button(name: string): Locator {
    return this.frame.getByRole("button", { name, exact: true }).filter({ visible: true }).first();
  }

  /** With `look`, it is found only once it is drawn as that. */
  cell(row: number, column: number, look = ""): Locator {
    return this.find(`[role=gridcell][aria-label^="row ${row}, column ${column}: ${look}"]`);
  }

  /** Waits until such an element is in sight, with this in its text. */
  says(selector: string, expected: RegExp | string): Promise<void> {
    const isSaid = (text: string) =>
      typeof expected === "string" ? text.includes(expected) : expected.test(text);
    return eventually(async () => {
      const texts = await this.find(selector).filter({ visible: true }).allTextContents();
      assert.ok(texts.some(isSaid), `${selector} lacks ${expected}: ${JSON.stringify(texts)}`);
    });
  }

  has(selector: string, count: number): Promise<void> {
    return eventually(async () => assert.equal(await this.find(selector).count(), count, selector));
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async clickCell(row: number, column: number, button: Button = "left"): Promise<void> {
    await this.page.mouse.click(...(await centreOf(this.cell(row, column))), { button });
  }

  async tapCell(row: number, column: number): Promise<void> {
    await this.page.touchscreen.tap(...(await centreOf(this.cell(row, column))));
  }

  async dragOver(...cells: Locator[]): Promise<void> {
    for (const [index, point] of (await Promise.all(cells.map(centreOf))).entries()) {
      await this.page.mouse.move(...point);
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  /** Chooses from the menu that a button opens, or else from the one that is open. */
  async choose(menu: string | null, item: string | RegExp): Promise<void> {
    if (menu) await this.button(menu).click();
    await this.frame.getByRole("menuitem", { name: item, exact: true }).first().click();
  }

  async voxelPoint(size: number[], point: number[]): Promise<Point> {
    await this.find(".space .rulers span").first().waitFor();
    return project(await boxOf(this.find("canvas")), size, point);
  }

  async clickVoxel(size: number[], point: number[], button: Button = "left"): Promise<void> {
    await this.page.mouse.click(...(await this.voxelPoint(size, point)), { button });
  }
}

type Box = Record<"x" | "y" | "width" | "height", number>;

/** Where an element is, once a whole frame has left it there. A picture fits itself a frame late. */
export function boxOf(element: Locator): Promise<Box> {
  return eventually(async () => {
    const box = await element.boundingBox();
    assert.ok(box, `${element} is not on the screen`);
    await element.evaluate(() => new Promise(requestAnimationFrame));
    assert.deepEqual(await element.boundingBox(), box);
    return box;
  });
}

export async function centreOf(element: Locator): Promise<Point> {
  const { x, y, width, height } = await boxOf(element);
  return [x + width / 2, y + height / 2];
}

/**
 * Where a point of a model's box is on the screen, in the view that a model opens with. From the
 * box's far bottom left corner, x runs right, y up and z to the front.
 */
function project(pane: Box, size: number[], point: number[]): Point {
  const [width = 1, depth = 1, height = 1] = size;
  const [tilt, turn, slope] = [1.08, 0.56, Math.tan(Math.PI / 15)];
  const seen = ([x = 0, y = 0, z = 0]: number[]) => {
    const [dx, dy, dz] = [x - width / 2, y - height / 2, z - depth / 2];
    const out = dx * Math.sin(turn) + dz * Math.cos(turn);
    return {
      right: (dx * Math.cos(turn) - dz * Math.sin(turn)) / slope / (pane.width / pane.height),
      up: (dy * Math.sin(tilt) - out * Math.cos(tilt)) / slope,
      near: dy * Math.cos(tilt) + out * Math.sin(tilt),
    };
  };
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((n) =>
    seen([(n & 1) * width, ((n >> 1) & 1) * height, (n >> 2) * depth]),
  );
  const reach = corners.map(
    ({ right, up, near }) => near + Math.max(Math.abs(right), Math.abs(up)) / 0.84,
  );
  const { right, up, near } = seen(point);
  const distance = Math.max(12, ...reach) - near;
  return [
    pane.x + (pane.width * (1 + right / distance)) / 2,
    pane.y + (pane.height * (1 - up / distance)) / 2,
  ];
}
