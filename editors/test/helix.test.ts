import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, it } from "node:test";
import { eventually } from "./support/eventually.ts";
import { post } from "./support/markdown.ts";
import { BOARD, FILES, PUZZLES, textOf } from "./support/puzzles.ts";
import { EDITORS, Sandbox, SERVER, TOOLS } from "./support/sandbox.ts";
import { Terminal } from "./support/terminal.ts";

const HELIX = join(TOOLS, "current/bin/hx");

describe("Helix", () => {
  const install = join(EDITORS, "helix/install");
  let sandbox: Sandbox;
  let helix: Terminal;

  beforeEach(() => {
    sandbox = new Sandbox(FILES);
    symlinkSync(SERVER, join(sandbox.home, "puzzle-lsp"));
    sandbox.env.PATH += `:${sandbox.home}`;
  });

  afterEach(() => {
    helix.close();
    sandbox.remove();
  });

  /** Helix asks for hints only after a key, or if the server has started within its first moment. */
  async function open(file: string): Promise<void> {
    sandbox.run(install);
    helix = new Terminal(sandbox, [HELIX, "-v", "--log", "../helix.log", file]);
    await eventually(() => assert.match(sandbox.read("../helix.log"), /textDocument\/didOpen/));
    helix.type("vv"); // Into Select mode and out again.
  }

  /** Opens the code actions, and chooses the first, which must have this title. */
  async function choose(title: string): Promise<void> {
    helix.type(" a");
    await helix.shows([title]);
    helix.press("Enter");
  }

  /** Waits for a change to the buffer, saves it, and reads the file. */
  async function saveChange(file: string): Promise<string> {
    await helix.shows(/\[\+\]/);
    helix.command("write");
    await helix.shows(/' written, /);
    return sandbox.read(file);
  }

  for (const puzzle of PUZZLES) {
    describe(puzzle.file, () => {
      beforeEach(async () => {
        await open([puzzle.file, ...puzzle.at].join(":"));
        await helix.shows(puzzle.hinted);
      });

      it("shows its whole preview, and marks an error as it is typed", async () => {
        helix.type(`r${puzzle.broken.character}`);
        await helix.shows(puzzle.broken.message);
      });

      it("explains a cell", async () => {
        helix.type(" k");
        await helix.shows(puzzle.hover);
      });

      it("solves by code action", async () => {
        await choose("Solve");
        assert.equal(await saveChange(puzzle.file), textOf(puzzle.solved));
      });
    });
  }

  it("plays a game to the end, with a mistake and a hint in steps", async () => {
    sandbox.write(
      "game.ohno",
      textOf(["// @game .1../..1./..../22#2", "O1##", "##1O", "#O#.", "22#2"]),
    );
    await open("game.ohno:4:1");
    await helix.shows(/●.*22#2/);
    helix.type("r.");
    await helix.hides(/●/);
    await choose("Hint");
    await helix.shows(/Look at the /);
    helix.type("]d");
    await helix.shows(/ohno-hint/);
    await choose("Hint");
    await helix.hides(/Look at the /);
    helix.type("4ggrOglrO");
    await helix.shows(/✓ solved/);
  });

  it("solves a puzzle in Markdown, and keeps the usual servers", async () => {
    sandbox.write("post.md", textOf(post(BOARD.lines)));
    await open("post.md:5:4");
    await helix.shows(BOARD.hinted);
    await choose("Solve");
    assert.equal(await saveChange("post.md"), textOf(post(BOARD.solved)));
    assert.match(sandbox.run(HELIX, ["--health", "markdown"]), /marksman.*oxide.*puzzle-lsp/s);
  });

  it("leaves the servers that the user lists for Markdown, and says what to add", async () => {
    const own = '[[language]]\nname = "markdown"\nlanguage-servers = ["harper-ls"]\n';
    sandbox.write("../.config/helix/languages.toml", own);
    assert.match(sandbox.run(install), /add this to its language-servers/);
    await open(BOARD.file);
    await helix.shows(BOARD.hinted);
    assert.match(sandbox.run(HELIX, ["--health", "markdown"]), /harper-ls/);
  });

  it("installs once beside a configuration that is there, and knows capitals", async () => {
    sandbox.write("../.config/helix/config.toml", '[editor]\nline-number = "relative"');
    sandbox.write("../.config/helix/languages.toml", '[[language]]\nname = "rust"');
    sandbox.run(install);
    await open("LOUD.OHNO");
    await helix.shows(BOARD.hinted);
  });
});
