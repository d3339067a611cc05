import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, it } from "node:test";
import { eventually } from "./support/eventually.ts";
import { FILES, MODEL, PUZZLES, textOf } from "./support/puzzles.ts";
import { EDITORS, Sandbox, SERVER, TOOLS } from "./support/sandbox.ts";
import { Terminal } from "./support/terminal.ts";

describe("Emacs", () => {
  let sandbox: Sandbox;
  let emacs: Terminal;

  beforeEach(() => {
    sandbox = new Sandbox(FILES);
    symlinkSync(SERVER, join(sandbox.home, "puzzle-lsp"));
    sandbox.env.PATH += `:${sandbox.home}`;
    // An option on the command line would come too late: compilers have started by then.
    const earlyInit = join(sandbox.home, ".emacs.d/early-init.el");
    sandbox.write(earlyInit, "(setq native-comp-jit-compilation nil)\n");
  });

  afterEach(() => {
    // Emacs shuts down inside its handler of SIGHUP, which deadlocks if it interrupted `malloc`.
    emacs.kill();
    emacs.close();
    sandbox.remove();
  });

  function open(...file: string[]): void {
    const options = ["--no-site-file", "--no-splash", "--no-window-system"];
    const recipe = ["--load", join(EDITORS, "emacs/puzzle-lsp.el")];
    emacs = new Terminal(sandbox, [join(TOOLS, "emacs/bin/emacs"), ...options, ...recipe, ...file]);
  }

  function run(command: string): void {
    emacs.press("M-x");
    emacs.type(`${command}\r`);
  }

  for (const puzzle of PUZZLES) {
    it(`previews ${puzzle.file}, solves it, and marks an error`, async () => {
      open(`+${puzzle.at.join(":")}`, puzzle.file);
      await emacs.shows(puzzle.hinted);

      run("eglot-code-actions");
      await emacs.shows(/Pick an action \(default Solve/);
      emacs.press("Enter");
      await emacs.shows(/:\*\*/); // The mode line's mark of a changed buffer.
      emacs.press("C-x", "C-s");
      await eventually(() => assert.equal(sandbox.read(puzzle.file), textOf(puzzle.solved)));

      const [line, column] = puzzle.at;
      emacs.press("M-<", ...Array(line - 1).fill("C-n"), ...Array(column - 1).fill("C-f"), "C-d");
      emacs.type(puzzle.broken.character);
      run("flymake-show-buffer-diagnostics");
      await emacs.shows(puzzle.broken.message);
    });
  }

  it("leaves a binary model read-only", async () => {
    sandbox.writeBinaryModel("binary.vox", textOf(MODEL.lines));
    open("binary.vox");
    await emacs.shows(/%%.*binary\.vox.*\(Special/);
  });
});
