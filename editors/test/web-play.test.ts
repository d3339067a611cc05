import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { eventually } from "./support/eventually.ts";
import { boxOf } from "./support/picture.ts";
import { linkTo, PHONE, visitors } from "./support/playground.ts";
import { BOARD, textOf } from "./support/puzzles.ts";
import { Sandbox, SERVER } from "./support/sandbox.ts";

const STRIP = { lines: ["1.."], solved: ["1O#"] };
const PACK = textOf([
  "// Two for you",
  "===",
  "// Short",
  ...STRIP.lines,
  "===",
  "// Square",
  ...BOARD.lines,
]);

describe("playing in the playground", () => {
  const visit = visitors();
  const sandbox = new Sandbox();
  const game = sandbox.run(SERVER, ["apply", "play", "--lang=ohno", "-"], textOf(BOARD.lines));
  after(() => sandbox.remove());

  it("sends a pack to a friend, who plays it through and sees no answer", async () => {
    const author = await visit();
    await author.open();
    await author.replaceText(PACK);
    const link = await author.copyLink("Share", "Copy link to play");
    assert.equal(decodeURIComponent(link), decodeURIComponent(linkTo("play", PACK)));
    await eventually(async () => assert.equal(author.page.url(), link));

    const web = await visit(PHONE);
    await web.openGame(link);
    await web.says("h1", "Short");
    assert.ok(await web.find("#bar").isHidden());
    await web.button("1 of 2").tap();
    await web.choose(null, "2. Square");
    await web.says("#status", /10 cells to go/);
    await web.has(".deduced", 0);
    await web.solve(BOARD);
    await web.says("#finish", "1 of 2 done");
    await web.button("2, solved").waitFor();
    await eventually(async () => assert.equal(web.page.url(), link));
    await web.button("Next Board").tap();
    await web.says("h1", "Short");

    const later = await web.openWindow(link);
    await later.button("1 of 2").tap();
    await later.page.getByRole("menuitem", { name: "2. Square solved" }).waitFor();
    await later.press("Escape");
    await later.solve(STRIP);
    await later.says("#finish", "2 of 2 done");
  });

  it("opens a link to a game unspoilt, plays it by touch, and shares it as it began", async () => {
    const web = await visit(PHONE);
    await web.openGame(linkTo("ohno", game));
    await web.says("#status", /10 cells to go/);
    assert.ok(await web.find(".cm-content").isHidden());
    await web.has(".deduced", 0);
    assert.ok((await boxOf(web.cell(1, 1))).width >= 44);
    await web.solve(BOARD);
    await web.page.reload();
    await web.find("#finish").waitFor();
    await web.choose("Menu", /^Show the tools/);
    const link = await web.copyLink("Share", "Copy link to edit");
    assert.equal(decodeURIComponent(link.split("#ohno=")[1] ?? ""), game);
  });

  it("undoes and redoes moves, pencil marks and Start Over, and never the game itself", async () => {
    const web = await visit();
    await web.open(linkTo("ohno", textOf(BOARD.lines)));
    await web.button("Play").click();
    await web.closeRules();
    await web.says("#status", /10 cells to go/);
    const other = await web.openWindow();
    const stands = async (moves: number, marks: number) => {
      for (const window of [web, other]) {
        await window.says("#status", `${10 - moves} cells to go`);
        await window.has(".pencilled", marks);
      }
    };
    await web.press("Control+Z");
    await web.clickCell(1, 1);
    await web.button("Pencil").click();
    await web.clickCell(3, 1);
    await stands(1, 1);
    await web.button("Start Over").click();
    await stands(0, 0);
    await web.button("Undo").click();
    await stands(1, 1);
    await web.button("Undo").click();
    await stands(1, 0);
    await web.press("Control+Z", "Control+Z");
    await stands(0, 0);
    assert.ok(await web.button("Undo").isDisabled());
    await web.button("Redo").click({ clickCount: 2 });
    await stands(1, 1);
  });

  it("shows the rules on a first visit, and then only when asked", async () => {
    const web = await visit(PHONE);
    await web.open(linkTo("play", textOf(BOARD.lines)));
    await web.says("dialog", "A red blocks the view.");
    await web.has("dialog .rules svg", 4);
    await web.closeRules();
    await web.page.reload();
    await web.tapCell(1, 1);
    await web.says("#status", /9 cells to go/);
    await web.button("How to play").tap();
    await web.closeRules();
  });

  it("goes on from a solved game to another of its size and grade", async () => {
    const board = sandbox.run(SERVER, [
      "generate",
      "--size=5x4",
      "--difficulty=medium",
      "--seed=1",
    ]);
    const rows = (text: string) =>
      text.split("\n").flatMap((line) => (line.startsWith("//") ? [] : line.replaceAll(" ", "")));
    const solved = sandbox.run(SERVER, ["solve", "--lang=ohno", "-"], board);
    const web = await visit(PHONE);
    await web.openGame(linkTo("play", board));
    await web.says("#grade", "Medium");
    await web.solve({ lines: rows(board), solved: rows(solved) });
    await web.button("Play Another").tap();
    await web.button("2 of 2").waitFor();
    await web.says("#status", /5×4 · \d+ cells to go/);
    await web.says("#grade", "Medium");
  });

  it("saves a page to play, which shows the board and its rules where no script runs", async () => {
    const author = await visit();
    await author.open(linkTo("ohno", PACK));
    const { download } = await author.download("Save as a page to play");
    await download.saveAs(sandbox.path("gift.html"));
    const address = pathToFileURL(sandbox.path("gift.html")).href;

    const still = await visit({ ...PHONE, javaScriptEnabled: false });
    await still.page.goto(address);
    await still.says("h2", "Square");
    await still.says(".rules", "A red blocks the view.");
    await still.has("figure .undecided", 12);
    await still.has(".deduced", 0);
    const friend = await visit(PHONE);
    await friend.openGame(address);
    await friend.solve(STRIP);
  });

  it("asks before it shows the answer", async () => {
    const web = await visit();
    await web.openGame(linkTo("play", textOf(BOARD.lines)));
    await web.choose("More", /^Solve/);
    await web.button("Cancel").click();
    await web.choose("More", "Stop playing");
    await web.says("dialog", "Show the answer?");
    await web.has(".deduced", 0);
    await web.button("Show the Answer").click();
    await web.has(".deduced", 10);
    await web.button("Share").waitFor();
  });

  it("fits a board of 12×12 on a small phone, held either way", async () => {
    const board = sandbox.run(SERVER, ["generate", "--size=12", "--difficulty=easy", "--seed=1"]);
    const web = await visit(PHONE);
    await web.openGame(linkTo("play", `// A long title for a large board\n${board}===\n1..\n`));
    await web.button("Hint").tap();
    for (const viewport of [PHONE.viewport, { width: 640, height: 360 }]) {
      await web.page.setViewportSize(viewport);
      await eventually(async () => {
        assert.ok((await boxOf(web.find(".cells"))).width >= 12 * 26);
        for (const selector of [".cells", ".toolbar .actions", "#hint"]) {
          const box = await boxOf(web.find(selector));
          assert.ok(box.x + box.width <= viewport.width, selector);
          assert.ok(box.y + box.height <= viewport.height, selector);
        }
      });
    }
  });

  it("starts a new game, and says what is wrong with a size", async () => {
    const web = await visit(PHONE);
    await web.open();
    await web.button("New Game").tap();
    await web.find("dialog select").first().selectOption({ label: "Another size…" });
    await web.find("dialog input:visible").fill("0");
    await web.button("Start").tap();
    await web.says(".problem", /./);
    await web.find("dialog input:visible").fill("5 × 4");
    await web.button("Start").tap();
    await web.closeRules();
    await web.says("#status", /5×4 · \d+ cells to go/);
    await web.button("Hint").tap();
    await web.says("#hint", /Look at/);
  });
});
