import type { ChangeSet, Text } from "@codemirror/state";
import type { MessageConnection } from "vscode-jsonrpc";
import type { TextDocumentContentChangeEvent, TextEdit } from "vscode-languageserver-protocol";
import { type PuzzleFile, uriOf } from "../files/file";
import { rangeAt } from "./positions";

/** A text that the server has open, and hears each change of. */
export abstract class OpenText {
  uri = "";
  version = 0;
  isClosed = false;

  constructor(
    readonly file: PuzzleFile,
    protected readonly connection: MessageConnection,
  ) {
    this.open();
  }

  get languageId(): string {
    return this.file.language;
  }

  abstract apply(edits: TextEdit[]): void;

  /** Tells the server the file's name, if that has changed. */
  followName(): void {
    if (this.uri === uriOf(this.file)) return;
    this.notify("didClose", { textDocument: { uri: this.uri } });
    this.open();
  }

  close(): void {
    this.isClosed = true;
    this.notify("didClose", { textDocument: { uri: this.uri } });
  }

  protected announce(before: Text, changes: ChangeSet): void {
    if (changes.empty) return;
    const contentChanges: TextDocumentContentChangeEvent[] = [];
    changes.iterChanges((from, to, _from, _to, inserted) => {
      contentChanges.push({ range: rangeAt(before, { from, to }), text: inserted.toString() });
    });
    // From the end, so that no change moves the next.
    contentChanges.reverse();
    const textDocument = { uri: this.uri, version: ++this.version };
    this.notify("didChange", { textDocument, contentChanges });
  }

  private open(): void {
    this.uri = uriOf(this.file);
    const { uri, languageId, file } = this;
    const textDocument = { uri, languageId, version: ++this.version, text: file.content };
    this.notify("didOpen", { textDocument });
  }

  private notify(name: string, params: object): void {
    void this.connection.sendNotification(`textDocument/${name}`, params);
  }
}
