/** Makes new puzzles. */

import { type Language, NEW_GAME } from "puzzle-lsp-views/hosting/catalog";
import { newFile, type PuzzleFile } from "./files/file";
import type { Server } from "./server/server";
import type { TextDocument } from "./text/document";
import type { Documents } from "./text/documents";
import { askForOptions } from "./ui/dialogs";

export async function startInNewFile(
  documents: Documents,
  { name, noun }: Language,
  action: string,
): Promise<PuzzleFile | undefined> {
  const options = await ask(documents.server, name, action);
  if (!options) return undefined;
  const text = await documents.edited(name, "", async (uri) => {
    const argument = { uri, index: 0, action, ...options, quiet: true };
    const { ok, message } = await documents.server.run(argument);
    if (!ok) throw new Error(message ?? "");
  });
  return newFile(`${action === NEW_GAME ? "game" : noun}.${name}`, name, text);
}

export async function startAtCursor(document: TextDocument, action: string): Promise<void> {
  const options = await ask(document.server, document.languageId, action);
  const { server, uri, cursor: position } = document;
  if (options) await server.run({ uri, position, action, ...options });
}

function ask(server: Server, language: string, action: string) {
  const starter = server.find(language)?.starters.find(({ id }) => id === action);
  const check = (options: object) =>
    server.request<string | null>("checkOptions", { language, action, ...options });
  return starter && askForOptions(starter, check);
}
