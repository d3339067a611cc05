/** The views, beside the text. */

import { redo, undo } from "@codemirror/commands";
import { PresentedView } from "puzzle-lsp-views";
import { html } from "puzzle-lsp-views/dom";
import { gameLinesIn } from "puzzle-lsp-views/hosting/games";
import { Presenter } from "puzzle-lsp-views/hosting/presenter";
import type { Workspace } from "puzzle-lsp-views/hosting/workspace";
import { type PuzzleFile, uriOf } from "./files";
import type { Server } from "./server";
import { storedMemory, storeMemory } from "./storage";
import type { TextDocument } from "./text/document";
import type { Documents } from "./text/documents";

export class Picture {
  readonly element = html("section", { id: "views", "aria-label": "Picture" });
  private readonly presenter: Presenter;
  private readonly view: PresentedView;
  private name = "";

  constructor(
    server: Server,
    private readonly documents: Documents,
    newGame: () => void,
  ) {
    const workspace: Workspace = {
      nameOf: () => this.name,
      textOf: (source) => documents.at(source),
      moveCursor: (source, cursor) => documents.at(source)?.moveCursor(cursor),
      undoOrRedo: (source, command) => undoOrRedo(documents.at(source), command),
      newGame,
    };
    this.presenter = new Presenter(server.calls(), workspace, (it) => this.view.receive(it), {
      source: "",
    });
    this.view = new PresentedView(this.element, {
      send: (message) => void this.presenter.receive(message),
      memory: storedMemory(),
      remember: storeMemory,
    });
  }

  get showsScene(): boolean {
    return this.presenter.showsScene;
  }

  show(file: PuzzleFile): void {
    const source = uriOf(file);
    this.name = file.name;
    this.presenter.show({ source, cursor: this.documents.at(source)?.cursor });
    void this.presenter.receive({ kind: "ready" });
  }

  refresh(): void {
    this.presenter.refresh();
  }

  focus(): void {
    this.view.focus();
  }

  perform(action: string, step?: number): Promise<void> {
    return this.presenter.perform(action, step);
  }
}

function undoOrRedo(document: TextDocument | undefined, command: "undo" | "redo"): void {
  if (!document) return;
  const countGames = () => gameLinesIn(document.state.doc.toString()).length;
  const games = countGames();
  if (command === "undo") undo(document.view);
  // A player who takes back every move should not take back the game as well.
  if (command === "redo" || countGames() < games) redo(document.view);
}
