import { fromBase64 } from "puzzle-lsp-module/base64";

/** Reads a part of the page that is gzipped, in base64. */
export function unpack(packed: string, type: string): Response {
  // WebKit lets no worker of a page on a disk read a Blob.
  const bytes = new Response(fromBase64(packed)).body;
  const headers = { "Content-Type": type };
  return new Response(bytes?.pipeThrough(new DecompressionStream("gzip")), { headers });
}
