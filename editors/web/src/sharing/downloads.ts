/** The files that leave the page. */

import { type Exporter, howToLoad } from "puzzle-lsp-views/hosting/catalog";
import type { Position, Selection } from "puzzle-lsp-views/hosting/workspace";
import { html } from "puzzle-lsp-views/ui/dom";
import type { Server } from "../server/server";
import { tell } from "../ui/toast";

/** A download starts a moment after its click. */
const DOWNLOAD_MS = 60_000;

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

export async function downloadExport(
  server: Server,
  uri: string,
  exporter: Exporter,
  which: Selection | { position: Position },
): Promise<void> {
  const { format, solution } = exporter;
  const what = { ...which, format, solution };
  const name = await server.request<string>("exportName", { textDocument: { uri }, ...what });
  const target = `playground:/${encodeURIComponent(name)}`;
  const argument = { uri, ...what, target, quiet: true };
  const { ok, message } = await server.execute("puzzleLsp.export", argument);
  if (!ok) throw new Error(message ?? "");
  tell(`${message?.replace("Wrote /", "Downloaded ")} ${howToLoad(exporter, name)}`);
}
