import { ChangeSet, Text } from "@codemirror/state";
import type { Answer, SentPreview } from "puzzle-lsp-views";
import type { Options } from "puzzle-lsp-views/hosting/catalog";
import type { TextEdit } from "vscode-languageserver-protocol";
import { newFile } from "../files/file";
import type { Server } from "../server/server";
import { OpenText } from "./open";
import { changesOf } from "./positions";

/** A text with no editor, for the server to work on out of sight. */
export class Scratch extends OpenText {
  private doc: Text;

  constructor(
    private readonly server: Server,
    language: string,
    text: string,
  ) {
    super(newFile(`scratch.${language}`, language, text), server.connection);
    this.doc = Text.of(text.split("\n"));
  }

  get text(): string {
    return this.doc.toString();
  }

  apply(edits: TextEdit[]): void {
    const changes = ChangeSet.of(changesOf(this.doc, edits), this.doc.length);
    this.announce(this.doc, changes);
    this.doc = changes.apply(this.doc);
  }

  run(action: string, index = 0, options: Options = {}): Promise<Answer> {
    return this.server.run({ uri: this.uri, index, action, ...options, quiet: true });
  }

  /** Each puzzle's preview, with its picture. */
  async *previews(): AsyncGenerator<SentPreview> {
    const textDocument = { uri: this.uri };
    for (let index = 0; ; index++) {
      const preview = await this.server.preview({ textDocument, index, scene: true, svg: true });
      if (!preview) return;
      yield preview;
    }
  }
}
