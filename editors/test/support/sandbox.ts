import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

function fromEnvironment(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set. Run the tests with editors/test/run.`);
  return value;
}

export const EDITORS = resolve(import.meta.dirname, "../..");
export const SERVER = fromEnvironment("PUZZLE_LSP_BIN");
export const TOOLS = fromEnvironment("PUZZLE_LSP_TOOLS");

/** A scratch home with a folder of puzzles, so that no test sees the user's own configuration. */
export class Sandbox {
  readonly home = realpathSync(mkdtempSync(join(tmpdir(), "puzzle-")));
  readonly puzzles = join(this.home, "puzzles");
  readonly env: NodeJS.ProcessEnv = { HOME: this.home, PATH: "/usr/bin:/bin", LANG: "C.UTF-8" };

  constructor(files: Record<string, string> = {}) {
    mkdirSync(this.puzzles);
    for (const [name, text] of Object.entries(files)) this.write(name, text);
  }

  path(name: string): string {
    return resolve(this.puzzles, name);
  }

  write(name: string, text: string, mode = 0o644): void {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text, { mode });
  }

  read(name: string): string {
    return this.bytes(name).toString();
  }

  bytes(name: string): Buffer {
    return readFileSync(this.path(name));
  }

  writeBinaryModel(name: string, text: string): void {
    const convert = ["convert", "-", name, "--lang", "vox", "--to", "magicavoxel"];
    this.run(SERVER, convert, text);
  }

  run(program: string, args: string[] = [], input?: string): string {
    const options = { cwd: this.puzzles, env: this.env, input, stdio: "pipe" } as const;
    return execFileSync(program, args, options).toString();
  }

  remove(): void {
    // An editor that is shutting down may still add files. Node's own retries only wait, and do
    // not list a folder again.
    for (let attempt = 1; ; attempt++) {
      try {
        rmSync(this.home, { recursive: true, force: true, maxRetries: 2 });
        return;
      } catch (error) {
        if (attempt === 50) throw error;
      }
    }
  }
}
