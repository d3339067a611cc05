import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { eventually } from "../support/eventually.ts";
import { BOARD, PUZZLES, textOf } from "../support/puzzles.ts";
import { EDITORS } from "../support/sandbox.ts";
import { code, inSharedWindow, sandbox } from "./suite.ts";

describe("VS Code's text", () => {
  inSharedWindow();

  for (const puzzle of PUZZLES) {
    it(`previews, explains and checks ${puzzle.file}`, async () => {
      const editor = await code.open(puzzle.file);
      const { lines, hinted } = puzzle;
      await editor.shows(hinted.slice(0, lines.length));
      await eventually(async () =>
        assert.deepEqual(await editor.hangingRows(), hinted.slice(lines.length)),
      );
      await editor.lens(puzzle.lens).waitFor();
      await code.goTo(...puzzle.at);
      await code.hoverShows(puzzle.hover);
      await code.overtype(puzzle.at, puzzle.broken.character);
      await editor.root.locator(".squiggly-error").first().waitFor();
      await code.hoverShows(puzzle.broken.message);
    });

    it(`solves ${puzzle.file} by the first of a short menu on Ctrl+.`, async () => {
      const editor = await code.open(puzzle.file);
      await editor.lens(puzzle.lens).waitFor();
      await code.goTo(1, 1);
      const titles = await code.quickFix(/^Solve/);
      assert.ok(titles[0]?.startsWith("Solve") && titles.length <= 6, titles.join());
      await editor.holds(puzzle.solved);
    });
  }

  it("does not cut a long hint", async () => {
    const editor = await code.open("wide.chest");
    await editor.shows([`${".".repeat(50)}   ${"*".repeat(50)}`]);
  });

  it("knows an extension in capitals, and comments with //", async () => {
    const editor = await code.open("LOUD.OHNO");
    await editor.shows(BOARD.hinted);
    await code.press("Control+/");
    await editor.holds(["// .1..", ...BOARD.lines.slice(1)]);
  });

  it("fills a room", async () => {
    const editor = await code.open("empty.chest");
    await code.command("Puzzle: Fill with the Most Chests");
    await editor.lens(/14 chests/).waitFor();
  });

  it("takes Quick Fix to the nearest problem", async () => {
    sandbox.write("far.ohno", textOf(BOARD.lines.with(3, "22#%")));
    const editor = await code.open("far.ohno");
    await editor.root.locator(".squiggly-error").waitFor();
    await code.quickFix(/^Replace/);
    await code.statusBarShows("Ln 4");
    await editor.root.locator(".squiggly-error").waitFor({ state: "detached" });
  });

  it("gives extensions for TOML the schema of puzzle-lsp.toml", async () => {
    const schema = await code.driver.run(async ({ extensions, workspace, Uri }) => {
      const rules = extensions.all.flatMap(
        (it) => it.packageJSON.contributes?.tomlValidation ?? [],
      );
      const { url } = rules.find(({ fileMatch }) => fileMatch === "puzzle-lsp.toml");
      return String(await workspace.fs.readFile(Uri.parse(url, true)));
    });
    assert.equal(schema, readFileSync(join(EDITORS, "puzzle-lsp.schema.json"), "utf8"));
  });

  it("quotes the user's text in a notification without backticks", async () => {
    sandbox.write("quoted.chest", "C%\n");
    await code.open("quoted.chest");
    await code.command("Puzzle: Solve");
    await code.notification(/“%”/).waitFor();
  });
});
