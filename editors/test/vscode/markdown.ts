import assert from "node:assert/strict";
import { beforeEach, describe, it } from "node:test";
import { eventually } from "../support/eventually.ts";
import { BOARD, GAME, ROOM, textOf } from "../support/puzzles.ts";
import { SERVER } from "../support/sandbox.ts";
import {
  code,
  exported,
  inSharedWindow,
  previewOf,
  sandbox,
  savesAs,
  withSetting,
} from "./suite.ts";

const quoted = (lines: string[]) => lines.map((line) => `> ${line}`);
const post = (room: string[], board: string[]) => [
  "# A post",
  "```chest",
  ...room,
  "```",
  "Some   prose.",
  ...quoted(["~~~ohno easy", ...board, "~~~"]),
];
const POST = post(ROOM.lines, BOARD.lines);
const BOARD_LINE = POST.length - BOARD.lines.length;

describe("VS Code's Markdown", () => {
  inSharedWindow();
  // When its server starts, VS Code drops any menu of actions that it is fetching.
  beforeEach(() => code.activate("vscode.markdown-language-features"));

  it("checks, explains, solves and paints the puzzles of a post", async () => {
    sandbox.write("post.md", textOf(POST));
    const editor = await code.open("post.md");
    await editor.shows(post(ROOM.hinted, BOARD.hinted));
    await code.goTo(BOARD_LINE + BOARD.at[0] - 1, BOARD.at[1] + 2);
    await code.hoverShows(BOARD.hover);
    await code.overtype([3, 3], "C");
    await editor.root.locator(".squiggly-error").first().waitFor();
    await code.overtype([3, 3], ".");
    await editor.root.locator(".squiggly-error").first().waitFor({ state: "detached" });

    await code.goTo(BOARD_LINE, 3);
    await code.quickFix(/^Solve/);
    await editor.holds(post(ROOM.lines, BOARD.solved));

    await editor.lens(ROOM.lens).click();
    await code.button("Wall").click();
    await code.clickCell(1, 5);
    await editor.holds(post(ROOM.lines.with(0, "CC..#"), BOARD.solved));
    await code.button("Next").click();
    await code.says("#status", /4×4/);
    await code.command("Puzzle: Mirror Top to Bottom");
    await editor.holds(post(ROOM.lines.with(0, "CC..#"), BOARD.solved.toReversed()));
    assert.match(await exported("SVG Picture", "post-2.svg"), /^<svg/);
  });

  it("plays another game in the same fence", async () => {
    const game = [...GAME.slice(0, 1), ...BOARD.solved.with(0, ".1##")];
    await previewOf("game.md", ["```ohno", ...game, "```", "```vox", "[[[1]]]", "```"]);
    await code.clickCell(1, 1);
    await code.button("Play Another").click();
    await code.button("2 of 3").waitFor();
    await code.says("#status", /4×4.*to go/);
  });

  it("leaves formatting on save to the user's formatter", () =>
    withSetting("editor.formatOnSave", true, async () => {
      sandbox.write("formatted.md", textOf(POST));
      await code.driver.run(({ languages, TextEdit }) => {
        const formatter = languages.registerDocumentFormattingEditProvider("markdown", {
          provideDocumentFormattingEdits(document) {
            formatter.dispose();
            return [TextEdit.replace(document.lineAt(0).range, "# A Post")];
          },
        });
      });
      await (await code.open("formatted.md")).lens(ROOM.lens).waitFor();
      await savesAs("formatted.md", POST.with(0, "# A Post"));
    }));

  it("tells the server nothing of a note until it has a puzzle", async () => {
    sandbox.write(
      "../tapped",
      `#!/bin/sh\n[ "$1" = --stdio ] || exec "${SERVER}" "$@"\ntee "$HOME/heard" | "${SERVER}" "$@"\n`,
      0o755,
    );
    sandbox.write("note.md", "A note\n");
    await withSetting("puzzleLsp.server.path", "~/tapped", async () => {
      const editor = await code.open("note.md");
      await code.goTo(2, 1);
      await code.page.keyboard.type("more");
      await code.open(ROOM.file);
      await eventually(() => assert.match(sandbox.read("../heard"), /codeLens.*store\.chest/));
      assert.doesNotMatch(sandbox.read("../heard"), /"textDocument":\{[^}]*note\.md/);

      await code.open("note.md");
      await code.page.keyboard.insertText("\n~~~chest\nCC...\n~~~");
      await editor.shows(["A note", "more", "~~~chest", "CC...   CC.**", "~~~"]);
    });
  });

  it("draws each fence in the Markdown preview with no answer, and follows an edit", async () => {
    sandbox.write("drawn.md", textOf([...POST, "", "```ohno", "<b>%</b>", "```"]));
    await code.open("drawn.md");
    await code.press("Control+K", "v");
    const pictures = code.find("img.puzzle");
    const svgOf = async (index: number) => {
      const picture = pictures.nth(index);
      assert.ok(await picture.evaluate((image: HTMLImageElement) => image.naturalWidth));
      return atob((await picture.getAttribute("src"))?.split(",")[1] ?? "");
    };
    const board = await eventually(() => svgOf(1));
    assert.match(board, /undecided/);
    assert.doesNotMatch(board, /deduced/);
    await code.says("pre code", "<b>%</b>\n");

    const room = await eventually(() => svgOf(0));
    await code.overtype([3, 5], "#");
    await eventually(async () => assert.notEqual(await svgOf(0), room));
  });
});
