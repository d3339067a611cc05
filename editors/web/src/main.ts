import { reasonOf } from "puzzle-lsp-views/hosting/reason";
import { Connection } from "./connection";
import type { PuzzleFile } from "./files";
import { fileIn, LONGEST_LINK } from "./link";
import { showMessages } from "./messages";
import { Playground } from "./playground";
import { Server } from "./server";
import { Shelf } from "./shelf";
import { shownHere, shownLast } from "./storage";
import { tell, tellFailure, toasts } from "./toast";

const shelf = new Shelf();

function admit(fragment: string | null | undefined): PuzzleFile | undefined {
  try {
    return fragment ? shelf.admit(fileIn(fragment)) : undefined;
  } catch (error) {
    tellFailure(error);
    return undefined;
  }
}

/** The link then leaves the address, so that a reload shows the work that was done since. */
function takeLink(): PuzzleFile | undefined {
  const { hash } = location;
  if (hash) history.replaceState(null, "", location.href.replace(/#.*/s, ""));
  if (hash.length <= LONGEST_LINK) return admit(hash);
  tellFailure("This link is longer than a million characters. Ask for the puzzle as a file.");
  return undefined;
}

function firstFile(): PuzzleFile {
  const inside = document.querySelector("#puzzle")?.getAttribute("content");
  const chosen = takeLink() ?? shelf.get(shownHere()) ?? admit(inside) ?? shelf.get(shownLast());
  return chosen ?? (shelf.files[0] as PuzzleFile);
}

async function main(): Promise<void> {
  const connection = await Connection.open(document.querySelector("#module")?.textContent ?? "");
  showMessages(connection);
  const playground = new Playground(await Server.start(connection), shelf, firstFile());
  addEventListener("hashchange", () => {
    const file = takeLink();
    if (file) playground.show(file);
  });
}

document.body.append(toasts);
main().catch((error) => {
  tell(`The playground could not start in this browser: ${reasonOf(error)}`, { isWarning: true });
});
