/** The open texts, and what the server does to them. */

import type {
  ApplyWorkspaceEditParams,
  ShowDocumentParams,
  TextDocumentEdit,
  TextEdit,
  WorkspaceEdit,
} from "vscode-languageserver-protocol";
import { idOf, type PuzzleFile } from "../files/file";
import type { Server } from "../server/server";
import { type Editing, TextDocument } from "./document";
import type { OpenText } from "./open";
import { Scratch } from "./scratch";

export class Documents {
  private readonly byId = new Map<string, OpenText>();

  constructor(private readonly server: Server) {
    const { connection } = server;
    connection.onRequest("workspace/applyEdit", ({ edit }: ApplyWorkspaceEditParams) => ({
      applied: this.apply(edit),
    }));
    connection.onRequest("window/showDocument", ({ uri, selection }: ShowDocumentParams) => {
      if (selection) this.at(uri)?.moveCursor(selection.start);
      return { success: true };
    });
  }

  at(uri: string): TextDocument | undefined {
    const text = this.byId.get(idOf(uri));
    return text instanceof TextDocument ? text : undefined;
  }

  open(file: PuzzleFile, editing: Editing): TextDocument {
    const document = new TextDocument(file, this.server.connection, editing);
    this.byId.set(file.id, document);
    return document;
  }

  close({ id }: PuzzleFile): void {
    this.byId.get(id)?.close();
    this.byId.delete(id);
  }

  /** Has a task work on a copy of a text. Answers the text as the task leaves it. */
  async edited(
    language: string,
    text: string,
    task: (copy: Scratch) => Promise<void>,
  ): Promise<string> {
    const copy = new Scratch(this.server, language, text);
    this.byId.set(copy.file.id, copy);
    try {
      await task(copy);
      return copy.text;
    } finally {
      this.close(copy.file);
    }
  }

  /** Answers whether the edit was for the text as it is. Our server edits one text at a time. */
  apply({ documentChanges = [] }: WorkspaceEdit): boolean {
    const [change] = documentChanges as TextDocumentEdit[];
    const text = change && this.byId.get(idOf(change.textDocument.uri));
    if (!text || text.version !== change.textDocument.version) return false;
    text.apply(change.edits as TextEdit[]);
    return true;
  }
}
