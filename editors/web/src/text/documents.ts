/** The open texts, and what the server does to them. */

import type { Extension } from "@codemirror/state";
import type {
  ApplyWorkspaceEditParams,
  PublishDiagnosticsParams,
  ShowDocumentParams,
  TextDocumentEdit,
  TextEdit,
  WorkspaceEdit,
} from "vscode-languageserver-protocol";
import type { Connection } from "../connection";
import { idOf, type PuzzleFile } from "../files";
import { TextDocument } from "./document";

export interface Owner {
  extensionsOf(document: TextDocument): Extension;
  diagnosed(document: TextDocument, params: PublishDiagnosticsParams): void;
}

export class Documents {
  private readonly byId = new Map<string, TextDocument>();

  constructor(
    private readonly connection: Connection,
    private readonly owner: Owner,
  ) {
    connection.on("workspace/applyEdit", ({ edit }: ApplyWorkspaceEditParams) => ({
      applied: this.apply(edit),
    }));
    connection.on("textDocument/publishDiagnostics", (params: PublishDiagnosticsParams) => {
      const document = this.at(params.uri);
      if (document && (params.version ?? document.version) === document.version)
        owner.diagnosed(document, params);
    });
    connection.on("window/showDocument", ({ uri, selection }: ShowDocumentParams) => {
      if (selection) this.at(uri)?.moveCursor(selection.start);
      return { success: true };
    });
  }

  at(uri: string): TextDocument | undefined {
    return this.byId.get(idOf(uri));
  }

  open(file: PuzzleFile): TextDocument {
    const document =
      this.byId.get(file.id) ?? new TextDocument(file, this.connection, this.owner.extensionsOf);
    this.byId.set(file.id, document);
    return document;
  }

  close({ id }: PuzzleFile): void {
    this.byId.get(id)?.close();
    this.byId.delete(id);
  }

  /** Answers whether the edit was for the text as it is. Our server edits one text at a time. */
  apply({ documentChanges = [] }: WorkspaceEdit): boolean {
    const [change] = documentChanges as TextDocumentEdit[];
    const document = change && this.at(change.textDocument.uri);
    if (!document || document.version !== change.textDocument.version) return false;
    document.apply(change.edits as TextEdit[]);
    return true;
  }
}
