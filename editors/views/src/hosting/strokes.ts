import type { Answer, Change } from "../protocol";
import type { Seen } from "./channel";
import type { OpenText, PuzzleServer } from "./workspace";

const CHANGED = { ok: false, message: "The text changed meanwhile, so that was not written." };

/** The latest run of versions that only strokes made. */
const painted = new WeakMap<OpenText, { from: number; to: number }>();

/** Writes a stroke. The text may have changed since it was drawn, but must have kept its shape. */
export async function write(
  server: PuzzleServer,
  text: OpenText | undefined,
  seen: Seen,
  cells: Change[],
): Promise<Answer> {
  const { source: uri, index } = seen;
  while (text && !text.isClosed) {
    const { version } = text;
    const run = painted.get(text);
    const from = run?.to === version ? run.from : version;
    if (seen.version === null || seen.version < from) {
      const now = await server.preview({ textDocument: { uri }, index, scene: true });
      if (`${now?.scene?.size}` !== seen.size) break;
    }
    const answer = await server.set({ uri, version, index, cells });
    if (answer.ok) painted.set(text, { from, to: version + 1 });
    if (answer.ok || text.version === version) return answer;
  }
  return CHANGED;
}
