/** The server's file system: it reads the shelf's binary files, and what it writes is downloaded. */

import { fromBase64 } from "puzzle-lsp-module";
import { fileNameOf } from "puzzle-lsp-views/hosting/workspace";
import { idOf } from "../files/file";
import type { Shelf } from "../files/shelf";
import { download } from "../sharing/downloads";
import type { Server } from "./server";

export function serveFiles({ connection }: Server, shelf: Shelf): void {
  connection.onRequest("puzzleLsp/readFile", ({ uri }: { uri: string }) => {
    const file = shelf.get(idOf(uri));
    const isAsked = file?.isBinary && uri.toLowerCase().endsWith(`.${file.language}`);
    return isAsked ? { base64: file.content } : null;
  });
  connection.onRequest("puzzleLsp/writeFile", (file: { uri: string; base64: string }) => {
    download(fileNameOf(file.uri), fromBase64(file.base64));
    return null;
  });
}
