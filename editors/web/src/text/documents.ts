/** The open texts, and what the server does to them. */

import type {
  ApplyWorkspaceEditParams,
  ShowDocumentParams,
  TextDocumentEdit,
  TextEdit,
  WorkspaceEdit,
} from "vscode-languageserver-protocol";
import { idOf, newFile, type PuzzleFile } from "../files/file";
import type { Server } from "../server/server";
import { type Editing, TextDocument } from "./document";

export class Documents {
  private readonly byId = new Map<string, TextDocument>();

  constructor(readonly server: Server) {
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
    return this.byId.get(idOf(uri));
  }

  open(file: PuzzleFile, editing?: Editing): TextDocument {
    const document = new TextDocument(this.server, file, editing);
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
    task: (uri: string) => Promise<void>,
  ): Promise<string> {
    const copy = this.open(newFile(`scratch.${language}`, language, text));
    try {
      await task(copy.uri);
      return copy.state.doc.toString();
    } finally {
      this.close(copy.file);
    }
  }

  /** Answers whether the edit was for the text as it is. Our server edits one text at a time. */
  apply({ documentChanges = [] }: WorkspaceEdit): boolean {
    const [change] = documentChanges as TextDocumentEdit[];
    const text = change && this.at(change.textDocument.uri);
    if (!text || text.version !== change.textDocument.version) return false;
    text.apply(change.edits as TextEdit[]);
    return true;
  }
}
