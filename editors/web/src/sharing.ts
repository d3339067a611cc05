/** The ways out of the page: links, copies of it, and downloads. */

import { fromBase64 } from "puzzle-lsp-module";
import { html } from "puzzle-lsp-views/dom";
import { type Exporter, howToLoad } from "puzzle-lsp-views/hosting/catalog";
import { gameLinesIn } from "puzzle-lsp-views/hosting/games";
import type { Position } from "vscode-languageserver-protocol";
import { showText } from "./dialogs";
import { newFile, type PuzzleFile, uriOf } from "./files";
import { fragmentOf, LONGEST_LINK } from "./link";
import type { Server } from "./server";
import type { Documents } from "./text/documents";
import { positionAt } from "./text/positions";
import { tell } from "./toast";

/** The page as it was loaded, before anything was drawn in it. */
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

/** A download starts a moment after its click. */
const DOWNLOAD_MS = 60_000;

export function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

export class Sharing {
  constructor(
    private readonly server: Server,
    private readonly documents: Documents,
  ) {
    server.connection.on("puzzleLsp/writeFile", (file: { uri: string; base64: string }) =>
      download(decodeURIComponent(file.uri.split("/").at(-1) ?? ""), fromBase64(file.base64)),
    );
  }

  async copyLink(file: PuzzleFile): Promise<void> {
    const text = await this.withoutMoves(file);
    const fragment = fragmentOf(file.language, text);
    if (fragment.length > LONGEST_LINK)
      throw new Error("This is too long for a link. Save it as a page instead.");
    const link = location.href.replace(/#.*/s, "") + fragment;
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      return showText("Copy this link", link).select();
    }
    const sentences = [
      text === file.content ? "Copied a link." : "Copied a link, without your moves.",
    ];
    if (location.protocol === "file:")
      sentences.push("It works only on this computer: to send the puzzle, save it as a page.");
    tell(sentences.join(" "));
  }

  async saveAsPage(file: PuzzleFile): Promise<void> {
    const fragment = fragmentOf(file.language, await this.withoutMoves(file));
    pristine.querySelector("#puzzle")?.setAttribute("content", fragment);
    const name = file.name.replace(/\.[^.]*$/, ".html");
    download(name, `<!DOCTYPE html>\n${pristine.outerHTML}`);
    tell(`Downloaded ${name}. It opens in any browser, with no network.`);
  }

  async export(
    file: PuzzleFile,
    exporter: Exporter,
    which: { position?: Position; scene?: boolean },
  ): Promise<void> {
    const { format, solution } = exporter;
    const [uri, what] = [uriOf(file), { ...which, format, solution }];
    const name = await this.server.connection.request<string>("puzzleLsp/exportName", {
      textDocument: { uri },
      ...what,
    });
    const target = `playground:/${encodeURIComponent(name)}`;
    const { ok, message } = await this.server.execute("puzzleLsp.export", {
      uri,
      ...what,
      target,
      quiet: true,
    });
    if (!ok) throw new Error(message ?? "");
    tell(`${message?.replace("Wrote /", "Downloaded ")} ${howToLoad(exporter, name)}`);
  }

  /** A game is sent as it began. */
  private async withoutMoves({ name, language, content }: PuzzleFile): Promise<string> {
    const games = gameLinesIn(content);
    if (games.length === 0) return content;
    const copy = this.documents.open(newFile(name, language, content));
    try {
      for (const { index } of games.reverse()) {
        const position = positionAt(copy.state.doc, index);
        await this.server.execute("puzzleLsp.run", {
          uri: copy.uri,
          position,
          action: "start-over",
          quiet: true,
        });
      }
      return copy.state.doc.toString();
    } finally {
      this.documents.close(copy.file);
    }
  }
}
