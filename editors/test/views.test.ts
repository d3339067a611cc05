/** The views with no editor around them, and a host that is as slow as each test likes. */

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, describe, it } from "node:test";
import type { Browser, Locator } from "playwright-core";
import { eventually } from "./support/eventually.ts";
import { cellIn, centreOf, dragOver, voxelPoint } from "./support/picture.ts";
import { grid, model, Views } from "./support/views.ts";
import { launchChromium } from "./support/vscode.ts";

const EMPTY = Array(4).fill(".....");
const GAME = grid("ohno", [".1..", "..1.", "....", "22#2"], { isGame: true });

describe("the views", () => {
  let browser: Browser;
  let views: Views;
  const cell = (row: number, column: number) => cellIn(views.page, row, column);
  const button = (name: string) => views.page.getByRole("button", { name, exact: true });
  const nameOf = async (element: Locator) =>
    (await element.getAttribute("aria-label"))?.split(": ")[1];
  const click = async (row: number, column: number, button: "left" | "right" = "left") =>
    views.page.mouse.click(...(await centreOf(cell(row, column))), { button });
  const press = async (...keys: string[]) => {
    for (const key of keys) await views.page.keyboard.press(key);
  };

  before(async () => {
    browser = await launchChromium();
  });
  beforeEach(async () => {
    views = await Views.open(browser, { hasTouch: true });
  });
  afterEach(() => views.page.close());
  after(() => browser.close());

  describe("a grid", () => {
    it("shows a stroke at once, and sends it whole with the cells that the pointer skipped", async () => {
      await views.show(grid("chest", EMPTY));
      await button("Wall").click();
      await dragOver(views.page, [cell(2, 1), cell(2, 4)]);
      assert.deepEqual(await views.strokes(), ["2,1=# 2,2=# 2,3=# 2,4=#"]);
      assert.equal(await nameOf(cell(2, 3)), "wall");
      assert.deepEqual(await views.calls("moveCursor"), [[[2, 4]]]);
    });

    it("keeps a stroke over an older preview, and takes it back with the reason if refused", async () => {
      await views.show(grid("chest", EMPTY));
      await click(1, 1);
      await views.show(grid("chest", EMPTY));
      assert.equal(await nameOf(cell(1, 1)), "chest");
      await views.answer({ ok: false, message: "The file is read-only." });
      assert.equal(await nameOf(cell(1, 1)), "floor");
      await views.page.getByText("The file is read-only.").waitFor();
    });

    it("erases by right-click and paints by touch", async () => {
      await views.show(grid("chest", ["C.", ".."]));
      await click(1, 1, "right");
      await views.page.touchscreen.tap(...(await centreOf(cell(2, 2))));
      assert.deepEqual(await views.strokes(), ["1,1=.", "2,2=C"]);
    });

    it("spares a clue from the blue brush, and paints nothing with Select", async () => {
      await views.show(grid("ohno", [".3.", "..."]));
      await dragOver(views.page, [cell(1, 1), cell(1, 3)]);
      await button("Select").click();
      await click(2, 2);
      assert.deepEqual(await views.strokes(), ["1,1=O 1,3=O"]);
    });

    it("takes symbols and numbers from the keyboard, and two digits only where they can fit", async () => {
      await views.page.clock.setFixedTime(0);
      await views.show({ ...grid("ohno", Array(8).fill("........")), cursor: [1, 1] });
      await views.page.getByRole("grid").focus();
      await press("#", "ArrowRight", "b", "ArrowDown", "1", "2", "End", "9", "8", "Delete", "0");
      const expected = ["1,1=#", "1,2=O", "2,2=1", "2,2=12", "2,8=9", "2,8=8", "2,8=."];
      assert.deepEqual(await views.strokes(), expected);
    });

    it("does not edit a stale picture", async () => {
      await views.show({ ...grid("chest", EMPTY), stale: true, status: "Line 2 cannot be read." });
      await click(1, 1);
      assert.deepEqual(await views.strokes(), []);
      await views.page.locator("#message", { hasText: "Line 2 cannot be read." }).waitFor();
    });

    it("fits any pane, and stays put when a note comes", async () => {
      const wide = grid("ohno", Array(30).fill(".".repeat(40)));
      for (const [width, height] of [
        [320, 600],
        [900, 360],
        [700, 900],
      ] as const) {
        await views.page.setViewportSize({ width, height });
        await views.show(wide);
        const box = await eventually(async () => {
          const box = await views.page.locator(".cells").boundingBox();
          assert.ok(box && box.x > 0 && box.x + box.width <= width && box.y + box.height <= height);
          assert.ok(box.width > width * 0.7 || box.height > height * 0.5, JSON.stringify(box));
          return box;
        });
        const faults = [
          { cells: [[1, 1]], severity: "error", code: "a", message: "word ".repeat(200) },
        ];
        await views.show({ ...wide, faults, status: "long ".repeat(50) });
        const after = await views.page.locator(".cells").boundingBox();
        assert.ok(after && Math.abs(after.y - box.y) + Math.abs(after.width - box.width) < 0.5);
      }
    });
  });

  describe("a game", () => {
    it("cycles a cell on each fast click, and leaves the givens alone", async () => {
      await views.show(GAME);
      for (const [row, column] of [
        [1, 1],
        [1, 1],
        [4, 3],
        [1, 2],
        [1, 1],
      ] as const)
        await click(row, column);
      await click(4, 3, "right");
      assert.deepEqual(await views.strokes(), ["1,1=O", "1,1=#", "1,1=."]);
    });

    it("keeps pencil marks out of the text", async () => {
      await views.show(GAME);
      await button("Pencil").click();
      await click(1, 1);
      await click(3, 1);
      await click(3, 1);
      assert.equal(await views.page.locator(".pencilled.blue").count(), 1);
      assert.equal(await views.page.locator(".pencilled.red").count(), 1);
      assert.deepEqual(await views.strokes(), []);
    });

    it("counts each quick click on Next, but makes no move unseen", async () => {
      const step = {
        kind: "look",
        text: "Here.",
        cells: [],
        clues: [[1, 2]],
        sees: [],
        ghosts: [],
        broken: [],
      };
      await views.show({ ...GAME, hint: { index: 0, count: 3, step } });
      await button("Next").click({ clickCount: 4 });
      assert.deepEqual(await views.calls("run"), [
        ["hint", 1],
        ["hint", 2],
      ]);
    });
  });

  describe("a model", () => {
    const SIZE = [3, 3, 3];
    const at = (point: number[]) => voxelPoint(views.page, SIZE, point);

    it("builds on the floor of an empty box, then on a face, and removes by right-click", async () => {
      await views.show(model(SIZE, []));
      await views.page.mouse.click(...(await at([1.5, 0, 1.5])));
      await views.page.mouse.click(...(await at([1.5, 1, 1.5])));
      await views.page.mouse.click(...(await at([1.5, 1.5, 2])));
      await views.page.mouse.click(...(await at([2, 0.5, 1.5])), { button: "right" });
      assert.deepEqual(await views.strokes(), ["3,2,2=1", "2,2,2=1", "2,3,2=1", "3,2,2=0"]);
    });

    it("turns on a drag, fits again, and fills a slab on a drag with Shift", async () => {
      await views.show(model(SIZE, []));
      const { mouse, keyboard } = views.page;
      const rulers = () => views.page.locator(".rulers").innerHTML();
      const drag = async () => {
        await mouse.move(...(await at([0.5, 0, 1.5])));
        await mouse.down();
        await mouse.move(...(await at([1.5, 0, 2.5])), { steps: 3 });
        await mouse.up();
      };
      const before = await rulers();
      await drag();
      await eventually(async () => assert.notEqual(await rulers(), before));
      await button("Front").click();
      await keyboard.down("Shift");
      await drag();
      assert.deepEqual(await views.strokes(), ["3,2,1=1 3,2,2=1 3,3,1=1 3,3,2=1"]);
    });

    it("cuts away layers to reach the inside", async () => {
      await views.show(model(SIZE, [...Array(27).keys()]));
      await views.page.getByRole("slider").fill("2");
      await views.page.mouse.click(...(await at([1.5, 2, 1.5])), { button: "right" });
      assert.deepEqual(await views.strokes(), ["2,2,2=0"]);
    });

    it("shows the server's picture without WebGL, and still takes keys", async () => {
      const plain = await launchChromium({ webGl: false });
      try {
        const flat = await Views.open(plain);
        const svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>';
        await flat.show({ ...model(SIZE, []), cursor: [1, 1, 1], svg });
        assert.deepEqual(await flat.calls("look"), [[{ side: "front", svg: true }]]);
        await flat.page.locator("#picture svg").waitFor();
        await flat.page.getByRole("application").press("PageDown");
        await flat.page.keyboard.press("Space");
        assert.deepEqual(await flat.strokes(), ["2,1,1=1"]);
      } finally {
        await plain.close();
      }
    });
  });
});
