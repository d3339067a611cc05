import assert from "node:assert/strict";
import { readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, it } from "node:test";
import { BOARD } from "../support/puzzles.ts";
import { SERVER } from "../support/sandbox.ts";
import { code, exported, inSharedWindow, previewOf, sandbox, withSetting } from "./suite.ts";

describe("VS Code's server", () => {
  inSharedWindow();

  it("says what to do about a missing server, and about one that dies", () =>
    withSetting("puzzleLsp.server.path", "~/mortal", async () => {
      const editor = await code.open(BOARD.file);
      const missing = code.notification(/no puzzle-lsp server at .*mortal.*puzzleLsp.server.path/);
      await missing.waitFor();
      sandbox.write(
        "../mortal",
        `#!/bin/sh\necho $$ > "$HOME/pid"\nexec "${SERVER}" "$@"\n`,
        0o755,
      );
      await missing.getByRole("button", { name: "Try Again" }).click();
      await editor.shows(BOARD.hinted);

      process.kill(Number(sandbox.read("../pid")), "SIGKILL");
      await code.notification(/stopped unexpectedly/).waitFor();
      await editor.shows(BOARD.lines);
      await code.command("Puzzle: Restart Server");
      await editor.shows(BOARD.hinted);
    }));

  it("says that a server is too old", async () => {
    // The version is as long as the real one, since a message states its own length.
    const version = sandbox.run(SERVER, ["--version"]).trim().split(" ")[1] ?? "";
    const old = version.replace(/\d/g, "0");
    const script = `"${SERVER}" "$@" | perl -e '$| = 1; while (sysread STDIN, $_, 1 << 20) { s/"\\Q${version}"/"${old}"/; print }'`;
    sandbox.write("../old", `#!/bin/sh\n${script}\n`, 0o755);
    await code.open(BOARD.file);
    await withSetting("puzzleLsp.server.path", "~/old", () =>
      code.notification(new RegExp(`${old}, is too old .* ${version}`)).waitFor(),
    );
  });

  it("does whole jobs in WebAssembly where the native server does not run", async (test) => {
    // The restart that ended the last test must not find its server gone half way.
    await (await code.open(BOARD.file)).shows(BOARD.hinted);
    const extensions = sandbox.path("../ext");
    const [installed = ""] = readdirSync(extensions).filter((it) => it.includes("puzzle-lsp"));
    const native = join(extensions, installed, "server");
    renameSync(native, `${native}.off`);
    test.after(() => renameSync(`${native}.off`, native));
    await code.command("Puzzle: Restart Server");
    await code.logShows(/WebAssembly/);

    sandbox.write("arrived/late.chest", "CCC\n");
    await code.execute("workbench.actions.view.problems");
    await code.page.locator(".markers-panel").getByText("late.chest").waitFor();
    rmSync(sandbox.path("arrived"), { recursive: true });
    await code.page.locator(".markers-panel").getByText("late.chest").waitFor({ state: "hidden" });
    await code.execute("workbench.action.closePanel");

    const editor = await previewOf("module.chest", ["...", "..."]);
    await code.clickCell(1, 1);
    await editor.shows(["C..   C**", "...   ***"]);
    await code.command("Puzzle: Fill with the Most Chests");
    await code.says("#status", /4 chests|3 chests/);
    assert.match(await exported("Minecraft Function", "module.mcfunction"), /setblock/);

    await code.command("Puzzle: New Game…", "5×5", "Easy");
    await code.button("Start Over").waitFor();
    await code.button("Hint").click();
    await code.says("#hint", /Where to look/);
  });
});
