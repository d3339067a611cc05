import { reasonOf } from "puzzle-lsp-views/hosting/reason";
import { html } from "puzzle-lsp-views/ui/dom";
import { type PuzzleFile, standingFile } from "./files/file";
import { Shelf } from "./files/shelf";
import { shownLast } from "./files/storage";
import { Playground } from "./playground";
import { serveFiles } from "./server/files";
import { Server } from "./server/server";
import { ownFileOf } from "./sharing/address";
import { MAX_LINK } from "./sharing/link";
import { Links } from "./sharing/links";
import { Documents } from "./text/documents";
import { tell, tellFailure, toasts } from "./ui/toast";

async function main(): Promise<void> {
  const server = await Server.start(serverModule);
  const documents = new Documents(server);
  const shelf = new Shelf(server.languages.map(standingFile));
  const links = new Links(server, documents, shelf);
  serveFiles(server, shelf);
  /** A page that was saved has its puzzle inside. */
  const inside = document.querySelector("#puzzle")?.getAttribute("content");
  let playground: Playground | undefined;

  async function fileInAddress(): Promise<PuzzleFile | undefined> {
    const { hash } = location;
    if (hash.length > MAX_LINK)
      throw new Error(
        "This link is longer than a million characters. Ask for the puzzle as a file.",
      );
    const fragment = hash || inside;
    return shelf.get(ownFileOf(hash)) ?? (fragment ? links.admit(fragment) : undefined);
  }

  function show(wanted?: PuzzleFile): void {
    const last = shelf.openFiles.find(({ id }) => id === shownLast());
    const file = wanted ?? playground?.file ?? last ?? (shelf.openFiles[0] as PuzzleFile);
    document.querySelector("#still")?.remove();
    if (playground) playground.arriveAt(file);
    else playground = new Playground(server, documents, shelf, links, file);
  }

  const followAddress = () =>
    fileInAddress().then(show, (error) => {
      show();
      tellFailure(error);
    });
  addEventListener("hashchange", followAddress);
  await followAddress();
}

document.querySelector("#still")?.append(html("p", {}, "Starting…"));
document.body.append(toasts);
main().catch((error) => {
  tell(`The playground could not start in this browser: ${reasonOf(error)}`, { isWarning: true });
});
