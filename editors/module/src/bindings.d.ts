/** What `src/browser` exports. It is written out, so that checking types needs no build. */

export function initSync(options: { module: WebAssembly.Module }): unknown;
export function prepare(seed: bigint): void;
export function runJob(job: string, file: Uint8Array | undefined): void;

export class Server {
  constructor(cores: number);
  receive(message: string): void;
  reported(job: bigint, report: string | undefined): void;
  run(): number | undefined;
}
