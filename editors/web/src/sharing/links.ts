/** Turns a file into a link, and a link into a file. */

import { gameLinesIn } from "puzzle-lsp-views/hosting/games";
import { newFile, type PuzzleFile } from "../files/file";
import type { Shelf } from "../files/shelf";
import type { Server } from "../server/server";
import type { Documents } from "../text/documents";
import { type Link, linkIn, PLAY } from "./link";

export type Purpose = "play" | "edit";

export class Links {
  constructor(
    private readonly server: Server,
    private readonly documents: Documents,
    private readonly shelf: Shelf,
  ) {}

  /** What a file is shared for unless the user says otherwise. */
  usualPurpose({ language }: PuzzleFile): Purpose {
    return language === this.server.playable?.name ? "play" : "edit";
  }

  /** No link has a player's moves. */
  async linkTo({ language, content }: PuzzleFile, purpose: Purpose): Promise<Link> {
    const kind = purpose === "play" ? PLAY : language;
    if (gameLinesIn(content).length === 0) return { kind, text: content };
    const action = purpose === "play" ? "stop-playing" : "start-over";
    const text = await this.runOnEach(language, content, action, { isGame: true });
    return { kind, text };
  }

  /** What a link opens as. A puzzle that cannot be played stays as it is. */
  async fileOf({ kind, text }: Link): Promise<PuzzleFile> {
    const language = kind === PLAY ? (this.server.playable?.name ?? "") : kind;
    const content =
      kind === PLAY ? await this.runOnEach(language, text, "play", { isGame: false }) : text;
    const stem = gameLinesIn(content).length > 0 ? "game" : "shared";
    return newFile(`${stem}.${language}`, language, content);
  }

  /** Puts a link's file on the shelf, unless it is there already. */
  async admit(fragment: string): Promise<PuzzleFile> {
    const link = linkIn(fragment, this.server.languageNames);
    const file = await this.fileOf(link);
    return (link.kind === PLAY && this.shelf.findGames(file)) || this.shelf.admit(file);
  }

  /** The text after an action on each of its games, or on each of its other puzzles. */
  private runOnEach(language: string, text: string, action: string, only: { isGame: boolean }) {
    return this.documents.edited(language, text, async (uri) => {
      for await (const { index, game } of this.server.previews(uri)) {
        if (Boolean(game) === only.isGame)
          await this.server.run({ uri, index, action, quiet: true });
      }
    });
  }
}
