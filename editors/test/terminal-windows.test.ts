/** The install scripts as Git Bash runs them. Its programs are mocked, so Windows itself is not tried. */

import assert from "node:assert/strict";
import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe, it } from "node:test";
import { EDITORS, Sandbox } from "./support/sandbox.ts";

describe("installing on Windows", () => {
  let sandbox: Sandbox;
  const mock = (name: string, body: string) =>
    sandbox.write(`../bin/${name}`, `#!/bin/sh\n${body}\n`, 0o755);

  beforeEach(() => {
    sandbox = new Sandbox();
    mock("uname", "echo MINGW64_NT-10.0");
    mock("cygpath", 'case $1 in -u) echo "$2" | sed "s/^C://" ;; -w) echo "C:$2" ;; esac');
    sandbox.env.PATH = `${sandbox.home}/bin:${sandbox.env.PATH}`;
    sandbox.env.APPDATA = `C:${sandbox.home}/App Data/Roaming`;
    sandbox.env.LOCALAPPDATA = `C:${sandbox.home}/App Data/Local`;
  });
  afterEach(() => sandbox.remove());

  it("links Neovim's plugin into its local data, twice over", () => {
    mock("powershell", 'ln -s "$(cygpath -u "$TARGET")" "$(cygpath -u "$LINK")"');
    for (const _ of [1, 2]) sandbox.run(join(EDITORS, "neovim/install"));
    const link = sandbox.path("../App Data/Local/nvim-data/site/pack/puzzle-lsp/start/puzzle-lsp");
    assert.equal(realpathSync(link), realpathSync(join(EDITORS, "neovim")));
    assert.ok(!existsSync(sandbox.path("../.local")));
  });

  it("does not report a link that was not made", () => {
    mock("powershell", "true");
    assert.throws(() => sandbox.run(join(EDITORS, "neovim/install")), /Could not link/);
  });

  it("writes Helix's configuration in its roaming data", () => {
    sandbox.run(join(EDITORS, "helix/install"));
    assert.match(sandbox.read("../App Data/Roaming/helix/languages.toml"), /puzzle-lsp/);
    assert.ok(!existsSync(sandbox.path("../.config")));
  });
});
