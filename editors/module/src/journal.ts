/** What the editor has said that a new server must hear again. */

import type { Message } from "./protocol.ts";

interface DocumentParams {
  textDocument?: { uri: string };
  contentChanges?: { range?: unknown }[];
}

const KEPT = [
  "initialize",
  "initialized",
  "workspace/didChangeConfiguration",
  "workspace/didChangeWorkspaceFolders",
];

export function documentOf({ params }: Message): string | undefined {
  return (params as DocumentParams | undefined)?.textDocument?.uri;
}

export class Journal {
  readonly opening: Message[] = [];
  /** Each open document's `didOpen` and changes. The one that was changed last comes last. */
  readonly documents = new Map<string, Message[]>();

  record(message: Message): void {
    const { method = "" } = message;
    if (KEPT.includes(method)) this.opening.push(message);
    const uri = documentOf(message);
    if (uri === undefined) return;
    if (method === "textDocument/didOpen") this.documents.set(uri, [message]);
    if (method === "textDocument/didClose") this.documents.delete(uri);
    const history = this.documents.get(uri);
    if (method === "textDocument/didChange" && history) {
      const { contentChanges = [] } = message.params as DocumentParams;
      // A whole new text makes the changes before it needless.
      if (contentChanges.some(({ range }) => !range)) history.length = 1;
      history.push(message);
      this.documents.delete(uri);
      this.documents.set(uri, history);
    }
  }
}
