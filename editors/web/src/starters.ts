/** Makes new puzzles. */

import {
  type Language,
  NEW_GAME,
  type Options,
  type Starter,
} from "puzzle-lsp-views/hosting/catalog";
import { newFile, type PuzzleFile } from "./files/file";
import type { Server } from "./server/server";
import type { TextDocument } from "./text/document";
import type { Documents } from "./text/documents";
import { askForOptions } from "./ui/dialogs";

export class Starters {
  constructor(
    private readonly server: Server,
    private readonly documents: Documents,
  ) {}

  async inNewFile(language: Language, starter: Starter): Promise<PuzzleFile | undefined> {
    const { name, noun } = language;
    const options = await this.ask(name, starter);
    if (!options) return undefined;
    const stem = starter.id === NEW_GAME ? "game" : noun;
    const text = await this.documents.edited(name, "", async (copy) => {
      const { ok, message } = await copy.run(starter.id, 0, options);
      if (!ok) throw new Error(message ?? "");
    });
    return newFile(`${stem}.${name}`, name, text);
  }

  async atCursor(document: TextDocument, starter: Starter): Promise<void> {
    const options = await this.ask(document.languageId, starter);
    if (!options) return;
    const { uri, cursor: position } = document;
    await this.server.run({ uri, position, action: starter.id, ...options });
  }

  private ask(language: string, starter: Starter): Promise<Options | undefined> {
    return askForOptions(starter, (options) =>
      this.server.request("checkOptions", { language, action: starter.id, ...options }),
    );
  }
}
