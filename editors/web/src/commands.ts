/** Runs what a status line, a quick fix or the menu offers. */

import type { Options, Starter } from "puzzle-lsp-views/hosting/catalog";
import type { CodeAction, Command, Position } from "vscode-languageserver-protocol";
import { askForOptions } from "./dialogs";
import { type Item, openMenu } from "./menu";
import type { Picture } from "./picture";
import type { Server } from "./server";
import type { Sharing } from "./sharing";
import type { TextDocument } from "./text/document";
import type { Documents } from "./text/documents";
import { rangeAt } from "./text/positions";
import { tell, tellFailure } from "./toast";

const KINDS = ["quickfix", "refactor", "source"];

/** The fields that we read of any command's argument. */
interface Argument {
  position: Position;
  action?: string;
  step?: number;
  ask?: boolean;
  format?: string;
}

export class Commands {
  constructor(
    private readonly server: Server,
    private readonly documents: Documents,
    private readonly picture: Picture,
    private readonly sharing: Sharing,
  ) {}

  async run(
    document: TextDocument,
    { command, arguments: [given] = [] }: Command,
  ): Promise<unknown> {
    const argument: Argument = given;
    const { position, action = "", step, ask, format } = argument;
    const language = this.server.language(document.file.language);
    const exporter = language?.exporters.find((it) => it.format === format);
    const starter = language?.starters.find(({ id }) => id === action);
    if (command === "puzzleLsp.showPreview") return document.moveCursor(position);
    if (exporter) return this.sharing.export(document.file, exporter, { position });
    if (ask && starter) {
      const options = await this.askFor(document.file.language, starter);
      return options && this.server.execute(command, { ...argument, ...options });
    }
    // A player's actions speak beside the board.
    if (language?.actions.find(({ id }) => id === action)?.group === "play") {
      document.moveCursor(position);
      return this.picture.perform(action, step);
    }
    return this.server.execute(command, argument);
  }

  askFor(language: string, starter: Starter): Promise<Options | undefined> {
    return askForOptions(starter, (options) =>
      this.server.connection.request("puzzleLsp/checkOptions", {
        language,
        action: starter.id,
        ...options,
      }),
    );
  }

  async offerFixes(document: TextDocument): Promise<void> {
    const { doc, selection } = document.state;
    const params = { range: rangeAt(doc, selection.main), context: { diagnostics: [] } };
    const actions = (await document.ask<CodeAction[]>("textDocument/codeAction", params)) ?? [];
    if (actions.length === 0) return void tell("There is nothing to do at the cursor.");
    const item = ({ title, edit, command }: CodeAction): Item => ({
      label: title,
      run: () => {
        document.view.focus();
        if (edit) this.documents.apply(edit);
        if (command) this.run(document, command).catch(tellFailure);
      },
    });
    const groups = KINDS.map((kind) => actions.filter((it) => it.kind?.startsWith(kind)).map(item));
    const { view } = document;
    openMenu(groups, view.coordsAtPos(selection.main.head) ?? view.dom.getBoundingClientRect());
  }
}
