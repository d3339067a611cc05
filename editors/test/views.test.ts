/** The views with no editor around them, and a host that is as slow as each test likes. */

import assert from "node:assert/strict";
import { after, afterEach, before, beforeEach, describe, it } from "node:test";
import type { Browser } from "playwright-core";
import sharp from "sharp";
import { launchChromium } from "./support/chromium.ts";
import { eventually } from "./support/eventually.ts";
import { boxOf, centreOf } from "./support/picture.ts";
import { GAME } from "./support/puzzles.ts";
import { model, previewOf, Views } from "./support/views.ts";

const EMPTY = Array(4).fill(".....");

describe("the views", () => {
  let browser: Browser;
  let views: Views;

  before(async () => {
    browser = await launchChromium();
  });
  beforeEach(async () => {
    views = await Views.open(browser);
  });
  afterEach(() => views.page.close());
  after(() => browser.close());

  describe("a grid", () => {
    it("shows a stroke at once, and sends it whole with the cells that the pointer skipped", async () => {
      await views.show(await previewOf("chest", EMPTY));
      await views.button("Wall").click();
      await views.dragOver(views.cell(2, 1), views.cell(2, 4));
      await views.hasPainted("2,1=# 2,2=# 2,3=# 2,4=#");
      await views.cell(2, 3, "wall").waitFor();
      await views.hasCalled("moveCursor", { cell: [2, 4] });
    });

    it("keeps a stroke over an older preview, and takes it back with the reason if it fails", async () => {
      await views.show(await previewOf("chest", EMPTY));
      await views.clickCell(1, 1);
      await views.show(await previewOf("chest", EMPTY));
      await views.cell(1, 1, "chest").waitFor();
      const [stroke] = await views.sent("set");
      const value = { ok: false, message: "The file is read-only." };
      await views.receive({ kind: "reply", id: stroke?.id, value });
      await views.cell(1, 1, "floor").waitFor();
      await views.says("#message", value.message);
    });

    it("erases by right-click and paints by touch", async () => {
      await views.show(await previewOf("chest", ["C.", ".."]));
      await views.clickCell(1, 1, "right");
      await views.tapCell(2, 2);
      await views.hasPainted("1,1=.", "2,2=C");
    });

    it("zooms and pans under two fingers, which never paint", async () => {
      await views.show(await previewOf("chest", Array(20).fill(".".repeat(20))));
      const devTools = await views.page.context().newCDPSession(views.page);
      const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...points: number[][]) => {
        const touchPoints = points.map(([x = 0, y = 0], id) => ({ x, y, id }));
        return devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
      };
      const [x, y] = await centreOf(views.cell(10, 10));
      const width = async () => (await boxOf(views.cell(10, 10))).width;
      const before = await width();
      // The first finger has slid over a cell when the second lands.
      await touch("touchStart", [x - 70, y]);
      await touch("touchMove", [x - 40, y]);
      await touch("touchStart", [x - 40, y], [x + 40, y]);
      await touch("touchMove", [x - 80, y], [x + 80, y]);
      await touch("touchMove", [x - 50, y - 30], [x + 110, y - 30]);
      await touch("touchEnd");
      await eventually(async () => {
        const [newX, newY] = await centreOf(views.cell(10, 10));
        assert.ok(Math.abs((await width()) / before - 2) < 0.1);
        assert.ok(Math.hypot(newX - x - 30, newY - y + 30) < 5, `${newX - x}, ${newY - y}`);
      });
      await views.has(".stage .chest, .stage .double", 0);
      await views.tapCell(10, 10);
      await views.hasPainted("10,10=C");
    });

    it("keeps a menu on a small screen, and a tap outside it only closes it", async () => {
      await views.page.setViewportSize({ width: 320, height: 420 });
      await views.show(await previewOf("chest", Array(3).fill(".".repeat(12))));
      await views.button("More").tap();
      const box = await boxOf(views.find(".menu"));
      assert.ok(box.x >= 0 && box.x + box.width <= 320, JSON.stringify(box));
      assert.ok(box.y >= 0 && box.y + box.height <= 420, JSON.stringify(box));
      await views.press("Escape");
      await views.page.setViewportSize({ width: 560, height: 680 });
      await views.button("More").tap();
      await views.has(".menu[open]", 1);
      await views.tapCell(2, 1);
      await views.has(".menu", 0);
      await views.hasCalled("run");
      await views.hasPainted();
    });

    it("spares a clue from the blue brush, and paints nothing with Select", async () => {
      await views.show(await previewOf("ohno", [".3.", "..."]));
      await views.dragOver(views.cell(1, 1), views.cell(1, 3));
      await views.button("Select").click();
      await views.clickCell(2, 2);
      await views.hasPainted("1,1=O 1,3=O");
    });

    it("takes symbols and numbers from the keyboard, and two digits only where they can fit", async () => {
      await views.page.clock.setFixedTime(0);
      await views.show({ ...(await previewOf("ohno", Array(8).fill("........"))), cursor: [1, 1] });
      await views.page.getByRole("grid").focus();
      await views.press(..."# ArrowRight b ArrowDown 1 2 End 9 8 Delete 0".split(" "));
      await views.hasPainted("1,1=#", "1,2=O", "2,2=1", "2,2=12", "2,8=9", "2,8=8", "2,8=.");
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
        { ...(await previewOf("chest", [".."])), scene },
        {
          about: "Light the lamps.",
          howTo: [{ text: "No two lamps may touch.", svg: null }],
          legend: [lamp],
          palette: [off, lamp],
          actions: [{ id: "solve", button: "Light" }],
        },
      );
      await views.cell(1, 2, "lit lamp").waitFor();
      await views.has(".stage :is(.wire, .off, .lit)", 3);
      await views.says("#about", "Light the lamps.");
      await views.clickCell(1, 1);
      await views.cell(1, 1).locator(".lamp").waitFor();
      await views.button("Light").click();
      await views.hasCalled("run", { action: "solve", cell: [1, 1] });
      await views.button("Rules").click();
      await views.says("dialog", /may touch\.\s*Lamp/);
    });

    it("redraws only the cells that have changed", async () => {
      await views.show(await previewOf("chest", ["C#..", "...."]));
      const drawn = await views.find("[role=gridcell] > *").elementHandles();
      await views.show(await previewOf("chest", ["C#..", "...#"]));
      const kept = await Promise.all(drawn.map((it) => it.evaluate((it) => it.isConnected)));
      await views.cell(2, 4, "wall").waitFor();
      assert.ok(kept.length > 3 && kept.slice(0, 3).every(Boolean), `${kept}`);
    });

    it("does not edit a stale picture", async () => {
      await views.show({
        ...(await previewOf("chest", EMPTY)),
        stale: true,
        status: "Line 2 cannot be read.",
      });
      await views.clickCell(1, 1);
      await views.hasPainted();
      await views.says("#message", "Line 2 cannot be read.");
    });

    it("fits any pane, and stays put when a note comes", async () => {
      const wide = await previewOf("ohno", Array(30).fill(".".repeat(40)));
      for (const [width, height] of [
        [320, 600],
        [900, 360],
        [700, 900],
      ] as const) {
        await views.page.setViewportSize({ width, height });
        await views.show(wide);
        const box = await eventually(async () => {
          const box = await boxOf(views.find(".cells"));
          assert.ok(box.x > 0 && box.x + box.width <= width && box.y + box.height <= height);
          assert.ok(box.width > width * 0.7 || box.height > height * 0.5, JSON.stringify(box));
          return box;
        });
        const faults = [
          { cells: [[1, 1]], severity: "error", code: "a", message: "word ".repeat(200) },
        ];
        await views.show({ ...wide, faults, status: "long ".repeat(50) });
        const after = await boxOf(views.find(".cells"));
        assert.ok(Math.abs(after.y - box.y) + Math.abs(after.width - box.width) < 0.5);
      }
    });
  });

  describe("a game", () => {
    it("cycles a cell on each fast click, and leaves the givens alone", async () => {
      await views.show(await previewOf("ohno", GAME));
      await views.clickCell(1, 1);
      await views.clickCell(1, 1);
      await views.clickCell(4, 3);
      await views.clickCell(1, 2);
      await views.clickCell(1, 1);
      await views.clickCell(4, 3, "right");
      await views.hasPainted("1,1=O", "1,1=#", "1,1=.");
    });

    it("keeps pencil marks out of the text", async () => {
      await views.show(await previewOf("ohno", GAME));
      await views.button("Pencil").click();
      await views.clickCell(1, 1);
      await views.clickCell(3, 1);
      await views.clickCell(3, 1);
      await views.has(".pencilled.blue", 1);
      await views.has(".pencilled.red", 1);
      await views.hasPainted();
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
      await views.show({ ...(await previewOf("ohno", GAME)), hint: { index: 0, count: 3, step } });
      await views.button("Next").click({ clickCount: 4 });
      await views.hasCalled("run", ...[1, 2].map((step) => ({ action: "hint", cell: null, step })));
    });
  });

  describe("a model", () => {
    const SIZE = [3, 3, 3];
    const at = (point: number[]) => views.voxelPoint(SIZE, point);

    it("builds on the floor of an empty box, then on a face, and removes by right-click", async () => {
      await views.show(await model(SIZE, []));
      await views.clickVoxel(SIZE, [1.5, 0, 1.5]);
      await views.clickVoxel(SIZE, [1.5, 1, 1.5]);
      await views.clickVoxel(SIZE, [1.5, 1.5, 2]);
      await views.clickVoxel(SIZE, [2, 0.5, 1.5], "right");
      await views.hasPainted("3,2,2=1", "2,2,2=1", "2,3,2=1", "3,2,2=0");
    });

    it("turns on a drag, fits again, and fills a slab on a drag with Shift", async () => {
      await views.show(await model(SIZE, []));
      const { mouse, keyboard } = views.page;
      const rulers = () => views.find(".rulers").innerHTML();
      const drag = async () => {
        await mouse.move(...(await at([0.5, 0, 1.5])));
        await mouse.down();
        await mouse.move(...(await at([1.5, 0, 2.5])), { steps: 3 });
        await mouse.up();
      };
      const before = await rulers();
      await drag();
      await eventually(async () => assert.notEqual(await rulers(), before));
      await views.button("Front").click();
      await keyboard.down("Shift");
      await drag();
      await views.hasPainted("3,2,1=1 3,2,2=1 3,3,1=1 3,3,2=1");
    });

    it("turns and zooms by keys, each of which has its opposite", async () => {
      await views.show(await model(SIZE, []));
      const place = () => centreOf(views.find(".rulers span").first());
      const [x, y] = await place();
      const distanceAfter = async (key: string) => {
        await views.page.getByRole("application").press(key);
        const [newX, newY] = await place();
        return Math.hypot(newX - x, newY - y);
      };
      const turns = { "Shift+ArrowLeft": "Shift+ArrowRight", "Shift+ArrowUp": "Shift+ArrowDown" };
      for (const [key, opposite] of Object.entries({ ...turns, "+": "-" })) {
        assert.ok((await distanceAfter(key)) > 1, key);
        assert.ok((await distanceAfter(opposite)) < 1, opposite);
      }
    });

    it("cuts away layers to reach the inside", async () => {
      await views.show(await model(SIZE, [...Array(27).keys()]));
      await views.page.getByRole("slider").fill("2");
      await views.clickVoxel(SIZE, [1.5, 2, 1.5], "right");
      await views.hasPainted("2,2,2=0");
    });

    it("looks the same after edits, which repaint a part of it, as when it is drawn whole", async () => {
      const size = [8, 8, 8];
      const ground = [...Array(512).keys()].slice(256);
      const canvas = views.find("canvas");
      const pixels = async () => {
        await views.page.evaluate(() => new Promise(requestAnimationFrame));
        return canvas.evaluate((it: HTMLCanvasElement) => it.toDataURL());
      };
      await views.show(await model(size, ground));
      const before = await pixels();
      await views.clickVoxel(size, [1.5, 4, 6.5]);
      await views.clickVoxel(size, [1.5, 5, 6.5]);
      await views.clickVoxel(size, [6.5, 4, 2.5], "right");
      await views.clickVoxel(size, [8, 1.5, 4.5], "right");
      await views.page.mouse.move(0, 0);
      const edited = await pixels();
      await views.hasPainted("4,7,2=1", "3,7,2=1", "5,3,7=0", "7,5,8=0");
      // A cut builds the surface anew.
      for (const layers of ["2", "8"]) {
        await views.page.getByRole("slider").fill(layers);
        await pixels();
      }
      assert.ok(edited !== before && edited === (await pixels()));
    });

    it("shows a black voxel on a dark theme", async () => {
      await views.page.addStyleTag({ content: "body { background: #1b1d21 }" });
      const paint = { palette: ["#000000"], colours: Array(27).fill(0) };
      await views.show(await model(SIZE, [...Array(27).keys()], paint));
      const [x, y] = await at([1.5, 1.5, 3]);
      const shot = await views.page.screenshot({ clip: { x, y, width: 1, height: 1 } });
      const [red = 0] = await sharp(shot).raw().toBuffer();
      assert.ok(red > 0x1b + 30, `${red}`);
    });

    it("shows the server's picture without WebGL, and still takes keys", async (test) => {
      const plain = await launchChromium({ webGl: false });
      test.after(() => plain.close());
      const flat = await Views.open(plain);
      const svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>';
      await flat.show({ ...(await model(SIZE, [])), cursor: [1, 1, 1], svg });
      assert.deepEqual((await flat.sent())[0]?.look, { side: "front", svg: true });
      await flat.has("#picture svg", 1);
      await flat.page.getByRole("application").focus();
      await flat.press("PageDown", "Space");
      await flat.hasPainted("2,1,1=1");
    });
  });
});
