import assert from "node:assert/strict";
import { join } from "node:path";
import { eventually, TIMEOUT_MS } from "./eventually.ts";
import { assertShowsBlock, type Rgb } from "./looks.ts";
import type { Sandbox } from "./sandbox.ts";

export interface Size {
  columns: number;
  rows: number;
}

export interface Look {
  colour: Rgb;
  ground: Rgb;
}

let started = 0;

/** A program in a tmux server of its own, driven by keys and judged by its screen. */
export class Terminal {
  protected readonly sandbox: Sandbox;
  private readonly socket: string;
  private readonly lock: string;

  constructor(sandbox: Sandbox, command: string[], size: Size = { columns: 100, rows: 30 }) {
    this.sandbox = sandbox;
    // A program may be started again while the last one's tmux is still closing.
    this.socket = join(sandbox.home, `tmux-${++started}.sock`);
    this.lock = `${this.socket}.running`;
    const config = join(sandbox.home, "tmux.conf");
    sandbox.write(config, "set -g status off\nset -g remain-on-exit on\nset -s escape-time 0\n");
    const dimensions = ["-x", `${size.columns}`, "-y", `${size.rows}`];
    // The program and all that it starts inherit this lock, by which `close` knows that they end.
    const holdLock = ["flock", "--no-fork", this.lock];
    const program = [...holdLock, "env", "COLORTERM=truecolor", ...command];
    this.tmux("-f", config, "new-session", "-d", ...dimensions, "--", ...program);
  }

  type(text: string): void {
    this.tmux("send-keys", "-l", "--", text);
  }

  /** Presses keys by their tmux names, such as `Enter` or `C-w`. */
  press(...keys: string[]): void {
    this.tmux("send-keys", ...keys);
  }

  /** Runs a `:` command. */
  command(line: string): void {
    this.type(`:${line}\r`);
  }

  screen(): string {
    return this.tmux("capture-pane", "-p");
  }

  /** The screen with the escape sequences that colour it. */
  colouredScreen(): string {
    return this.tmux("capture-pane", "-p", "-e", "-N");
  }

  /** How a character of `text` looks where that first shows. */
  lookOf(text: string, offset = 0): Look {
    const look: Look = { colour: [0, 0, 0], ground: [0, 0, 0] };
    let plain = "";
    const looks: Look[] = [];
    for (const run of this.colouredScreen().split("\x1b[")) {
      const [, codes = "", characters = ""] = run.match(/^(?:([\d;:]*)m)?(.*)$/s) ?? [];
      for (const [, layer, ...rgb] of codes.matchAll(/(?:^|;)([34])8;2;(\d+);(\d+);(\d+)/g)) {
        look[layer === "3" ? "colour" : "ground"] = rgb.map(Number) as Rgb;
      }
      plain += characters;
      looks.push(...Array(characters.length).fill({ ...look }));
    }
    assert.ok(plain.includes(text), `no "${text}" in:\n${plain}`);
    return looks[plain.indexOf(text) + offset] as Look;
  }

  /** Waits for a pattern, or for rows of text that stand one below the other. */
  shows(expected: RegExp | string[]): Promise<void> {
    return eventually(() => {
      const screen = this.screen();
      if (Array.isArray(expected)) assertShowsBlock(screen, expected);
      else assert.ok(expected.test(screen), `expected ${expected} on this screen:\n${screen}`);
    });
  }

  hides(unwanted: RegExp): Promise<void> {
    return eventually(() => {
      const screen = this.screen();
      assert.ok(!unwanted.test(screen), `expected no ${unwanted} on this screen:\n${screen}`);
    });
  }

  hasExited(): boolean {
    return this.tmux("display-message", "-p", "#{pane_dead}").trim() === "1";
  }

  /** Ends the program without letting it clean up. */
  kill(): void {
    process.kill(Number(this.tmux("display-message", "-p", "#{pane_pid}")), "SIGKILL");
  }

  /** An editor writes its history and log as it ends, so this waits for that. */
  close(): void {
    this.tmux("kill-server");
    this.sandbox.run("flock", [
      "--verbose",
      "--timeout",
      `${TIMEOUT_MS / 1000}`,
      this.lock,
      "true",
    ]);
  }

  private tmux(...args: string[]): string {
    return this.sandbox.run("tmux", ["-u", "-S", this.socket, ...args]);
  }
}
