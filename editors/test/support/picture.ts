/** Finds the cells of a picture on the screen, in a page of its own or in a webview. */

import assert from "node:assert/strict";
import type { FrameLocator, Locator, Page } from "playwright-core";
import { eventually } from "./eventually.ts";

export type Point = [x: number, y: number];

export function cellIn(picture: Page | FrameLocator, row: number, column: number): Locator {
  return picture.locator(`[role=gridcell][aria-label^="row ${row}, column ${column}:"]`);
}

export function centreOf(element: Locator): Promise<Point> {
  return eventually<Point>(async () => {
    const box = await element.boundingBox();
    assert.ok(box, `${element} is not on the screen`);
    return [box.x + box.width / 2, box.y + box.height / 2];
  });
}

export async function dragOver(page: Page, cells: Locator[], steps = 1): Promise<void> {
  const [first, ...rest] = await Promise.all(cells.map(centreOf));
  assert.ok(first);
  await page.mouse.move(...first);
  await page.mouse.down();
  for (const point of rest) await page.mouse.move(...point, { steps });
  await page.mouse.up();
}

/**
 * Where a point of a model's box is on the screen, in the view that a model opens with. From the
 * box's far bottom left corner, x runs right, y up and z to the front.
 */
export async function voxelPoint(
  picture: Page | FrameLocator,
  size: number[],
  point: number[],
): Promise<Point> {
  await picture.locator(".space .rulers span").first().waitFor();
  const pane = await picture.locator("canvas").boundingBox();
  assert.ok(pane);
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
