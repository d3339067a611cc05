/** The views, beside the text. */

import { redo, undo } from "@codemirror/commands";
import type { ToView } from "puzzle-lsp-views/hosting/channel";
import { Presenter } from "puzzle-lsp-views/hosting/presenter";
import type { Workspace } from "puzzle-lsp-views/hosting/workspace";
import { PuzzleView } from "puzzle-lsp-views/page/view";
import type { SentPreview } from "puzzle-lsp-views/protocol";
import { html } from "puzzle-lsp-views/ui/dom";
import { idOf, type PuzzleFile, uriOf } from "./files/file";
import {
  onMemoryChangedElsewhere,
  storedMemory,
  storedPlace,
  storeMemory,
  storePlace,
} from "./files/storage";
import type { TextDocument } from "./text/document";
import type { Documents } from "./text/documents";

export interface Owner extends Pick<Workspace, "start" | "export"> {
  /** Called before each picture is drawn. */
  willShow(preview?: SentPreview): void;
}

export class Picture {
  readonly element = html("section", { id: "views", "aria-label": "Picture" });
  readonly view: PuzzleView;
  readonly presenter: Presenter;

  constructor(documents: Documents, owner: Owner) {
    const workspace: Workspace = {
      ...owner,
      textOf: (source) => documents.at(source),
      moveCursor: (source, cursor) => documents.at(source)?.moveCursor(cursor),
      undoOrRedo: (source, command) => {
        const document = documents.at(source);
        if (document) ({ undo, redo })[command](document);
      },
    };
    const send = (message: ToView) => {
      if (message.kind === "show") owner.willShow(message.preview);
      if (message.kind === "empty" || message.kind === "notice") owner.willShow();
      this.view.receive(message);
    };
    this.presenter = new Presenter(documents.server, workspace, send, { source: "" });
    this.view = new PuzzleView(this.element, {
      send: (message) => void this.presenter.receive(message),
      memory: storedMemory(),
      remember: (memory, source, index) => {
        storePlace(idOf(source), index);
        storeMemory(memory);
      },
    });
    onMemoryChangedElsewhere((memory) => this.view.recall(memory));
  }

  /** Shows a file where it was last left. */
  open(file: PuzzleFile): void {
    const [source, index] = [uriOf(file), storedPlace(file.id)];
    if (index > 0) void this.presenter.open(source, index);
    else this.presenter.show({ source, index });
    void this.presenter.receive({ kind: "ready" });
  }

  followCursor({ uri, cursor }: TextDocument): void {
    this.presenter.show({ source: uri, cursor });
  }
}
