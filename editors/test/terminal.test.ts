import assert from "node:assert/strict";
import { afterEach, beforeEach, describe, it } from "node:test";
import { Sandbox, SERVER } from "./support/sandbox.ts";
import { Terminal } from "./support/terminal.ts";

describe("The command line on a terminal", () => {
  let sandbox: Sandbox;
  let terminal: Terminal;

  beforeEach(() => {
    sandbox = new Sandbox({ "bad.chest": "CCC\n" });
  });

  afterEach(() => {
    terminal.close();
    sandbox.remove();
  });

  function run(...args: string[]): void {
    terminal = new Terminal(sandbox, [SERVER, ...args], { columns: 100, rows: 50 });
  }

  it("prints help where an editor would get the server", async () => {
    run();
    await terminal.shows(/Usage:.*Examples:/s);
  });

  it("colours an error, and checks again when its file changes", async () => {
    run("check", "--watch");
    await terminal.shows(/error\[chest-cluster\].*\^/s);
    assert.ok(terminal.colouredScreen().includes("\x1b[91m"), terminal.colouredScreen());
    sandbox.write("bad.chest", "CC.\n");
    await terminal.shows(/no (faults|problems)/);
    await terminal.hides(/chest-cluster/);
  });

  it("shows the progress of checking many files", async () => {
    for (let number = 1; number < 200; number++) sandbox.write(`${number}.chest`, "C.\n");
    // Nothing is ever written to this pipe, so the check stays one file short.
    sandbox.run("mkfifo", ["../waiting.chest"]);
    run("check", ".", "../waiting.chest");
    await terminal.shows(/Checking .* 200\/201/);
  });

  it("shows the progress of generating", async () => {
    run("generate", "--size", "100", "--difficulty", "hard", "--count", "1000");
    await terminal.shows(/Generating .* \d+\/1000/);
  });
});
