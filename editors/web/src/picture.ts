/** The views, beside the text. */

import { redo, undo } from "@codemirror/commands";
import { PresentedView, type SentPreview } from "puzzle-lsp-views";
import type { ToView } from "puzzle-lsp-views/hosting/channel";
import { Presenter } from "puzzle-lsp-views/hosting/presenter";
import type { Selection, Workspace } from "puzzle-lsp-views/hosting/workspace";
import { html } from "puzzle-lsp-views/ui/dom";
import { idOf, type PuzzleFile, uriOf } from "./files/file";
import {
  onMemoryChangedElsewhere,
  storedMemory,
  storedPlace,
  storeMemory,
  storePlace,
} from "./files/storage";
import type { Server } from "./server/server";
import type { TextDocument } from "./text/document";
import type { Documents } from "./text/documents";

export interface Owner extends Pick<Workspace, "start" | "export"> {
  /** Called before each picture is drawn. */
  willShow(preview?: SentPreview): void;
}

export class Picture {
  readonly element = html("section", { id: "views", "aria-label": "Picture" });
  readonly view: PresentedView;
  private readonly presenter: Presenter;
  private name = "";

  constructor(server: Server, documents: Documents, owner: Owner) {
    const workspace: Workspace = {
      ...owner,
      nameOf: () => this.name,
      textOf: (source) => documents.at(source),
      moveCursor: (source, cursor) => documents.at(source)?.moveCursor(cursor),
      undoOrRedo: (source, command) => {
        const document = documents.at(source);
        if (!document) return;
        ({ undo, redo })[command]({
          state: document.state,
          dispatch: (it) => document.dispatch(it),
        });
      },
    };
    const send = (message: ToView) => {
      if (message.kind === "show") owner.willShow(message.preview);
      if (message.kind === "empty" || message.kind === "notice") owner.willShow();
      this.view.receive(message);
    };
    this.presenter = new Presenter(server, workspace, send, { source: "" });
    this.view = new PresentedView(this.element, {
      send: (message) => void this.presenter.receive(message),
      memory: storedMemory(),
      remember: (memory, source, index) => {
        storePlace(idOf(source), index);
        storeMemory(memory);
      },
    });
    onMemoryChangedElsewhere((memory) => this.view.recall(memory));
  }

  get selection(): Selection {
    return this.presenter.selection;
  }

  /** Shows a file where it was last left. */
  open(file: PuzzleFile): void {
    const [source, index] = [uriOf(file), storedPlace(file.id)];
    this.name = file.name;
    if (index > 0) void this.presenter.open(source, index);
    else this.presenter.show({ source, index });
    void this.presenter.receive({ kind: "ready" });
  }

  followCursor({ file, uri, cursor }: TextDocument): void {
    this.name = file.name;
    this.presenter.show({ source: uri, cursor });
  }

  refresh(): void {
    this.presenter.refresh();
  }

  perform(action: string, step?: number): void {
    void this.presenter.perform(action, step);
  }
}
