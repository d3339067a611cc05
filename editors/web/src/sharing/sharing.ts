/** Sends a puzzle to someone: as a link, or in a copy of the page. */

import { pictureOf } from "puzzle-lsp-views/drawing";
import { rulesOf } from "puzzle-lsp-views/page/guide";
import { html } from "puzzle-lsp-views/ui/dom";
import type { Item } from "puzzle-lsp-views/ui/menu";
import type { PuzzleFile } from "../files/file";
import { gamesOf } from "../files/shelf";
import type { Server } from "../server/server";
import type { Documents } from "../text/documents";
import { showText } from "../ui/dialogs";
import { item } from "../ui/item";
import { tell } from "../ui/toast";
import { download } from "./downloads";
import { addressWith, fragmentOf, MAX_LINK } from "./link";
import type { Links, Purpose } from "./links";

// This script was not in the page as it was loaded.
document.currentScript?.remove();
/** The page before anything was drawn in it. */
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

const MAX_STILL_PICTURES = 50;

export class Sharing {
  constructor(
    private readonly server: Server,
    private readonly documents: Documents,
    private readonly links: Links,
  ) {}

  /** The usual way comes first. */
  menu(file: PuzzleFile): Item[][] {
    const items = (purpose: Purpose, ending: string) => [
      item(`Copy link${ending}`, () => this.copyLink(file, purpose)),
      item(`Save as a page${ending}`, () => this.saveAsPage(file, purpose)),
    ];
    if (file.isBinary) return [];
    if (this.links.usualPurpose(file) === "edit") return [items("edit", "")];
    return [items("play", " to play"), items("edit", " to edit")];
  }

  private async copyLink(file: PuzzleFile, purpose: Purpose): Promise<void> {
    const address = this.links.linkTo(file, purpose).then((link) => {
      const fragment = fragmentOf(link);
      if (fragment.length <= MAX_LINK) return addressWith(fragment);
      throw new Error("This is too long for a link. Save it as a page instead.");
    });
    try {
      // Safari lets only the click itself write to the clipboard, so the text follows later.
      const text = address.then((it) => new Blob([it], { type: "text/plain" }));
      await Promise.all([text, copy(text)]);
    } catch {
      return showText("Copy this link", await address).select();
    }
    const sentences = [gamesOf(file) ? "Copied a link, without your moves." : "Copied a link."];
    if (location.protocol === "file:")
      sentences.push("It works only on this computer: to send the puzzle, save it as a page.");
    tell(sentences.join(" "));
  }

  private async saveAsPage(file: PuzzleFile, purpose: Purpose): Promise<void> {
    const link = await this.links.linkTo(file, purpose);
    const still = await this.stillOf(await this.links.fileOf(link));
    pristine.querySelector("#puzzle")?.setAttribute("content", fragmentOf(link));
    pristine.querySelector("#still")?.replaceChildren(...still);
    const name = file.name.replace(/\.[^.]*$/, ".html");
    download(name, `<!DOCTYPE html>\n${pristine.outerHTML}`);
    tell(`Downloaded ${name}. It opens in any browser, with no network.`);
  }

  /** What a saved page shows where no script may run, as in an iPhone's preview of a file. */
  private async stillOf({ language, content }: PuzzleFile): Promise<HTMLElement[]> {
    const parts: HTMLElement[] = [];
    await this.documents.edited(language, content, async (uri) => {
      for await (const { index, title, svg, lines } of this.server.previews(uri)) {
        if (index === MAX_STILL_PICTURES) break;
        const picture = svg ? pictureOf(svg) : html("pre", {}, lines.join("\n"));
        parts.push(html("h2", {}, title ?? `Puzzle ${index + 1}`), html("figure", {}, picture));
      }
    });
    const known = this.server.find(language);
    if (known) parts.push(html("h2", {}, "The rules"), rulesOf(known));
    parts.push(html("p", {}, "To do more than look, open this file in a web browser."));
    return parts;
  }
}

/** Rejects where the page has no clipboard, as over plain HTTP. */
async function copy(text: Promise<Blob>): Promise<void> {
  await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
}
