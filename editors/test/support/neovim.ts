import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { afterEach, beforeEach, describe } from "node:test";
import { eventually } from "./eventually.ts";
import { FILES, textOf } from "./puzzles.ts";
import { EDITORS, Sandbox, SERVER, TOOLS } from "./sandbox.ts";
import { type Size, Terminal } from "./terminal.ts";

export const PLUGIN = join(EDITORS, "neovim");
export const USE_PLUGIN = `vim.opt.runtimepath:prepend('${PLUGIN}')`;
export const USE_SERVER = `vim.g.puzzle_lsp_server = '${SERVER}'`;
export const SET_UP = [USE_PLUGIN, USE_SERVER, "vim.o.termguicolors = true"];
export const VIRTUAL_TEXT = "vim.diagnostic.config({ virtual_text = true })";

/** Neovim on a terminal, where it really draws its hints and really prompts. */
export class Neovim extends Terminal {
  constructor(sandbox: Sandbox, nvim: string, init: string[], file: string, size?: Size) {
    sandbox.write("../.config/nvim/init.lua", init.join("\n"));
    super(sandbox, [nvim, "-n", "-i", "NONE", ...(file ? [file] : [])], size);
  }

  /** A bare Esc and the key behind it would be read as one, so it goes in a code of its own. */
  override type(text: string): void {
    super.type(text.replaceAll("\x1b", "\x1b[27u"));
  }

  /** Neovim's own keys, such as `gra`, do nothing until the server has attached. */
  attached(): Promise<void> {
    return this.becomes("#vim.lsp.get_clients({ bufnr = 0 })", 1);
  }

  /** A slow starter puts the cursor on its first cell only after the text has come. */
  reachesCell(symbol: string): Promise<void> {
    return this.becomes("vim.fn.getregion(vim.fn.getpos('.'), vim.fn.getpos('.'))", [symbol]);
  }

  private becomes(expression: string, expected: unknown): Promise<void> {
    return eventually(async () => assert.deepEqual(await this.evaluate(expression), expected));
  }

  /** The value of a Lua expression, once Neovim has worked through the keys before it. */
  async evaluate<T>(expression: string): Promise<T> {
    const name = `../answer-${randomUUID()}`;
    const answer = `{ vim.json.encode(${expression}) }`;
    this.sandbox.write("../ask.lua", `vim.fn.writefile(${answer}, '${this.sandbox.path(name)}')`);
    this.command("luafile ~/ask.lua");
    return eventually(() => {
      assert.ok(existsSync(this.sandbox.path(name)), `no answer on this screen:\n${this.screen()}`);
      return JSON.parse(this.sandbox.read(name));
    });
  }

  /** Types the keys in one burst, and gives the buffer's lines after the last of them. */
  linesAfter(keys: string): Promise<string[]> {
    this.type(keys);
    return this.evaluate("vim.fn.getline(1, '$')");
  }

  /** Waits for a change to the buffer, saves it, and reads the file. */
  async saveChange(file: string): Promise<string> {
    await this.shows(/\[\+\]/);
    await this.evaluate("vim.fn.execute('write')");
    await this.hides(/\[\+\]/);
    return this.sandbox.read(file);
  }

  goTo(line: number, column: number): void {
    this.type(`${line}G${column}|`);
  }
}

const VERSIONS = { "0.12": "current", "0.11": "oldest" };

/** What a test has: a scratch folder of puzzles, and one version of Neovim to start there. */
export class Desk {
  readonly version: string;
  readonly executable: string;
  sandbox!: Sandbox;
  private running?: Neovim;

  constructor(version: string, executable: string) {
    this.version = version;
    this.executable = executable;
  }

  /** Starts Neovim with nothing but `init`, in place of one that runs. */
  async start(file: string, init: string[], size?: Size): Promise<Neovim> {
    this.close();
    this.running = new Neovim(this.sandbox, this.executable, init, file, size);
    await this.running.shows(new RegExp(file || "No Name"));
    return this.running;
  }

  open(file: string, ...init: string[]): Promise<Neovim> {
    return this.start(file, [...SET_UP, ...init]);
  }

  openText(file: string, lines: string[], ...init: string[]): Promise<Neovim> {
    this.sandbox.write(file, textOf(lines));
    return this.open(file, ...init);
  }

  close(): void {
    this.running?.close();
    this.running = undefined;
  }
}

/** Declares the tests once for each version of Neovim. */
export function inEachNeovim(declare: (desk: Desk) => void): void {
  for (const [version, environment] of Object.entries(VERSIONS)) {
    describe(`Neovim ${version}`, () => {
      const desk = new Desk(version, join(TOOLS, environment, "bin/nvim"));
      beforeEach(() => {
        desk.sandbox = new Sandbox(FILES);
      });
      afterEach(() => {
        desk.close();
        desk.sandbox.remove();
      });
      declare(desk);
    });
  }
}

/** The rows as they stand right of the split's divider, where no inlay hint can be. */
export function inPreview(rows: string[]): string[] {
  return rows.map((row) => `│ ${row}`);
}

export function rowsOf(text: string): string[] {
  return text.split("\n").filter((line) => line && !line.startsWith("//"));
}
