/** The views with no editor around them, and a host that is as slow as each test likes. */

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, describe, it } from "node:test";
import type { Browser, Locator } from "playwright-core";
import sharp from "sharp";
import { launchChromium } from "./support/chromium.ts";
import { eventually } from "./support/eventually.ts";
import { cellIn, centreOf, dragOver, voxelPoint } from "./support/picture.ts";
import { stopServer } from "./support/previews.ts";
import { grid, model, Views } from "./support/views.ts";

const EMPTY = Array(4).fill(".....");
const GAME = await grid("ohno", [".1..", "..1.", "....", "22#2"], { isGame: true });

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
  after(() => Promise.all([browser.close(), stopServer()]));

  describe("a grid", () => {
    it("shows a stroke at once, and sends it whole with the cells that the pointer skipped", async () => {
      await views.show(await grid("chest", EMPTY));
      await button("Wall").click();
      await dragOver(views.page, [cell(2, 1), cell(2, 4)]);
      assert.deepEqual(await views.strokes(), ["2,1=# 2,2=# 2,3=# 2,4=#"]);
      assert.equal(await nameOf(cell(2, 3)), "wall");
      assert.deepEqual(await views.calls("moveCursor"), [[[2, 4]]]);
    });

    it("keeps a stroke over an older preview, and takes it back with the reason if it fails", async () => {
      await views.show(await grid("chest", EMPTY));
      await click(1, 1);
      await views.show(await grid("chest", EMPTY));
      assert.equal(await nameOf(cell(1, 1)), "chest");
      await views.answer({ ok: false, message: "The file is read-only." });
      assert.match((await nameOf(cell(1, 1))) ?? "", /^floor/);
      await views.page.getByText("The file is read-only.").waitFor();
    });

    it("erases by right-click and paints by touch", async () => {
      await views.show(await grid("chest", ["C.", ".."]));
      await click(1, 1, "right");
      await views.page.touchscreen.tap(...(await centreOf(cell(2, 2))));
      assert.deepEqual(await views.strokes(), ["1,1=.", "2,2=C"]);
    });

    it("zooms and pans under two fingers, which never paint", async () => {
      await views.show(await grid("chest", Array(20).fill(".".repeat(20))));
      const devTools = await views.page.context().newCDPSession(views.page);
      const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...points: number[][]) => {
        const touchPoints = points.map(([x = 0, y = 0], id) => ({ x, y, id }));
        return devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
      };
      const [x, y] = await centreOf(cell(10, 10));
      const width = async () => (await cell(10, 10).boundingBox())?.width ?? 0;
      const before = await width();
      // The first finger has slid over a cell when the second lands.
      await touch("touchStart", [x - 70, y]);
      await touch("touchMove", [x - 40, y]);
      await touch("touchStart", [x - 40, y], [x + 40, y]);
      await touch("touchMove", [x - 80, y], [x + 80, y]);
      await touch("touchMove", [x - 50, y - 30], [x + 110, y - 30]);
      await touch("touchEnd");
      await eventually(async () => {
        const [newX, newY] = await centreOf(cell(10, 10));
        assert.ok(Math.abs((await width()) / before - 2) < 0.1);
        assert.ok(Math.hypot(newX - x - 30, newY - y + 30) < 5, `${newX - x}, ${newY - y}`);
      });
      assert.equal(await views.page.locator(".stage .chest, .stage .double").count(), 0);
      await views.page.touchscreen.tap(...(await centreOf(cell(10, 10))));
      assert.deepEqual(await views.strokes(), ["10,10=C"]);
    });

    it("keeps a menu on a small screen, and a tap outside it only closes it", async () => {
      await views.page.setViewportSize({ width: 320, height: 420 });
      await views.show(await grid("chest", Array(3).fill(".".repeat(12))));
      await button("More").tap();
      const box = await views.page.locator(".menu").boundingBox();
      assert.ok(box && box.x >= 0 && box.x + box.width <= 320, JSON.stringify(box));
      assert.ok(box.y >= 0 && box.y + box.height <= 420, JSON.stringify(box));
      await press("Escape");
      await views.page.setViewportSize({ width: 560, height: 680 });
      await button("More").tap();
      await views.page.touchscreen.tap(...(await centreOf(cell(2, 1))));
      await views.page.locator(".menu").waitFor({ state: "detached" });
      assert.deepEqual(await views.calls("run"), []);
      assert.deepEqual(await views.strokes(), []);
    });

    it("spares a clue from the blue brush, and paints nothing with Select", async () => {
      await views.show(await grid("ohno", [".3.", "..."]));
      await dragOver(views.page, [cell(1, 1), cell(1, 3)]);
      await button("Select").click();
      await click(2, 2);
      assert.deepEqual(await views.strokes(), ["1,1=O 1,3=O"]);
    });

    it("takes symbols and numbers from the keyboard, and two digits only where they can fit", async () => {
      await views.page.clock.setFixedTime(0);
      await views.show({ ...(await grid("ohno", Array(8).fill("........"))), cursor: [1, 1] });
      await views.page.getByRole("grid").focus();
      await press("#", "ArrowRight", "b", "ArrowDown", "1", "2", "End", "9", "8", "Delete", "0");
      const expected = ["1,1=#", "1,2=O", "2,2=1", "2,2=12", "2,8=9", "2,8=8", "2,8=."];
      assert.deepEqual(await views.strokes(), expected);
    });

    it("draws, paints and explains a puzzle that it has never heard of", async () => {
      const off = { value: "-", name: "Off", keys: "", svg: '<circle class="off" r="9"/>' };
      const lamp = { value: "L", name: "Lamp", keys: "", svg: '<circle class="lamp" r="9"/>' };
      const looks = [off, { name: "lit lamp", svg: '<circle class="lit" r="15"/>' }];
      const cells = [
        { value: "-", look: 0 },
        { value: "L", look: 1 },
      ];
      const scene = {
        kind: "grid",
        size: [2, 1],
        cells,
        looks,
        background: '<path class="wire"/>',
      };
      await views.show(
        { ...(await grid("chest", [".."])), scene },
        {
          about: "Light the lamps.",
          howTo: [{ text: "No two lamps may touch.", svg: null }],
          legend: [lamp],
          palette: [off, lamp],
          actions: [{ id: "solve", button: "Light" }],
        },
      );
      assert.equal(await nameOf(cell(1, 2)), "lit lamp");
      assert.equal(await views.page.locator(".stage :is(.wire, .off, .lit)").count(), 3);
      await views.page.locator("#about", { hasText: "Light the lamps." }).waitFor();
      await click(1, 1);
      await cell(1, 1).locator(".lamp").waitFor();
      await button("Light").click();
      assert.deepEqual(await views.calls("run"), [["solve", [1, 1], undefined]]);
      await button("Rules").click();
      assert.match(await views.page.getByRole("dialog").innerText(), /may touch\.\s+Lamp/);
    });

    it("redraws only the cells that have changed", async () => {
      await views.show(await grid("chest", ["C#..", "...."]));
      const drawn = await views.page.locator("[role=gridcell] > *").elementHandles();
      await views.show(await grid("chest", ["C#..", "...#"]));
      const kept = await Promise.all(drawn.map((it) => it.evaluate((it) => it.isConnected)));
      assert.equal(await nameOf(cell(2, 4)), "wall");
      assert.ok(kept.length > 3 && kept.slice(0, 3).every(Boolean), `${kept}`);
    });

    it("does not edit a stale picture", async () => {
      await views.show({
        ...(await grid("chest", EMPTY)),
        stale: true,
        status: "Line 2 cannot be read.",
      });
      await click(1, 1);
      assert.deepEqual(await views.strokes(), []);
      await views.page.locator("#message", { hasText: "Line 2 cannot be read." }).waitFor();
    });

    it("fits any pane, and stays put when a note comes", async () => {
      const wide = await grid("ohno", Array(30).fill(".".repeat(40)));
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
        ["hint", null, 1],
        ["hint", null, 2],
      ]);
    });
  });

  describe("a model", () => {
    const SIZE = [3, 3, 3];
    const at = (point: number[]) => voxelPoint(views.page, SIZE, point);

    it("builds on the floor of an empty box, then on a face, and removes by right-click", async () => {
      await views.show(await model(SIZE, []));
      await views.page.mouse.click(...(await at([1.5, 0, 1.5])));
      await views.page.mouse.click(...(await at([1.5, 1, 1.5])));
      await views.page.mouse.click(...(await at([1.5, 1.5, 2])));
      await views.page.mouse.click(...(await at([2, 0.5, 1.5])), { button: "right" });
      assert.deepEqual(await views.strokes(), ["3,2,2=1", "2,2,2=1", "2,3,2=1", "3,2,2=0"]);
    });

    it("turns on a drag, fits again, and fills a slab on a drag with Shift", async () => {
      await views.show(await model(SIZE, []));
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
      await views.show(await model(SIZE, [...Array(27).keys()]));
      await views.page.getByRole("slider").fill("2");
      await views.page.mouse.click(...(await at([1.5, 2, 1.5])), { button: "right" });
      assert.deepEqual(await views.strokes(), ["2,2,2=0"]);
    });

    it("looks the same after edits, which repaint a part of it, as when it is drawn whole", async () => {
      const size = [8, 8, 8];
      const ground = [...Array(512).keys()].slice(256);
      const canvas = views.page.locator("canvas");
      const pixels = async () => {
        await views.page.evaluate(() => new Promise(requestAnimationFrame));
        return canvas.evaluate((it: HTMLCanvasElement) => it.toDataURL());
      };
      await views.show(await model(size, ground));
      const before = await pixels();
      for (const [point, button] of [
        [[1.5, 4, 6.5], "left"],
        [[1.5, 5, 6.5], "left"],
        [[6.5, 4, 2.5], "right"],
        [[8, 1.5, 4.5], "right"],
      ] as const) {
        await views.page.mouse.click(...(await voxelPoint(views.page, size, [...point])), {
          button,
        });
        await pixels();
      }
      await views.page.mouse.move(0, 0);
      const edited = await pixels();
      assert.deepEqual(await views.strokes(), ["4,7,2=1", "3,7,2=1", "5,3,7=0", "7,5,8=0"]);
      // A cut builds the surface anew.
      for (const layers of ["2", "8"]) {
        await views.page.getByRole("slider").fill(layers);
        await pixels();
      }
      assert.ok(edited !== before && edited === (await pixels()));
    });

    it("shows a black voxel on a dark theme", async () => {
      await views.page.addStyleTag({ content: "body { background: #1b1d21 }" });
      const sample = await model(SIZE, [...Array(27).keys()]);
      const paint = { palette: ["#000000"], colours: Array(27).fill(0) };
      await views.show({ ...sample, scene: { ...(sample.scene as object), paint } });
      const [x, y] = await at([1.5, 1.5, 3]);
      const shot = await views.page.screenshot({ clip: { x, y, width: 1, height: 1 } });
      const [red = 0] = await sharp(shot).raw().toBuffer();
      assert.ok(red > 0x1b + 30, `${red}`);
    });

    it("shows the server's picture without WebGL, and still takes keys", async () => {
      const plain = await launchChromium({ webGl: false });
      try {
        const flat = await Views.open(plain);
        const svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>';
        await flat.show({ ...(await model(SIZE, [])), cursor: [1, 1, 1], svg });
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
