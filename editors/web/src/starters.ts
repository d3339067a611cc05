/** Makes new puzzles. */

import {
  type Language,
  NEW_GAME,
  type Options,
  type Starter,
} from "puzzle-lsp-views/hosting/catalog";
import { newFile, type PuzzleFile, standingFile } from "./files/file";
import type { Server } from "./server/server";
import type { TextDocument } from "./text/document";
import type { Documents } from "./text/documents";
import { askForOptions } from "./ui/dialogs";

export const EXAMPLE = "new-example";

export class Starters {
  constructor(
    private readonly server: Server,
    private readonly documents: Documents,
  ) {}

  async examples(): Promise<PuzzleFile[]> {
    const files: PuzzleFile[] = [];
    for (const [order, language] of this.server.languages.entries()) {
      files.push(standingFile(language, await this.write(language.name, EXAMPLE), order));
    }
    return files;
  }

  async inNewFile(language: Language, starter: Starter): Promise<PuzzleFile | undefined> {
    const { name, noun } = language;
    const options = await this.ask(name, starter);
    if (!options) return undefined;
    const stem = starter.id === NEW_GAME ? "game" : noun;
    return newFile(`${stem}.${name}`, name, await this.write(name, starter.id, options));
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

  private write(language: string, starter: string, options?: Options): Promise<string> {
    return this.documents.edited(language, "", async (copy) => {
      const { ok, message } = await copy.run(starter, 0, options);
      if (!ok) throw new Error(message ?? "");
    });
  }
}
