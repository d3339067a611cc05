/** Runs what a status line or a quick fix offers. */

import { type CommandArgument, routeCommand } from "puzzle-lsp-views/hosting/commands";
import { capitalized } from "puzzle-lsp-views/ui/dom";
import { type Item, openMenu } from "puzzle-lsp-views/ui/menu";
import type { CodeAction, Command } from "vscode-languageserver-protocol";
import type { Picture } from "./picture";
import { downloadExport } from "./sharing/downloads";
import { startAtCursor } from "./starters";
import { goToNearestDiagnostic } from "./text/diagnostics";
import type { TextDocument } from "./text/document";
import type { Documents } from "./text/documents";
import { rangeAt } from "./text/positions";
import { tell, tellFailure } from "./ui/toast";

const FIX = "quickfix";
const KINDS = [FIX, "refactor", "source"];

export class Commands {
  constructor(
    private readonly documents: Documents,
    private readonly picture: Picture,
  ) {}

  async run(document: TextDocument, { command, arguments: [given] = [] }: Command): Promise<void> {
    const argument: CommandArgument = given;
    const { server, uri } = document;
    const { position = document.cursor } = argument;
    await routeCommand(command, argument, server.find(document.languageId), {
      showPreview: () => document.moveCursor(position),
      perform: (action, step) => {
        document.moveCursor(position);
        this.picture.presenter.perform(action, step);
      },
      start: (starter) => startAtCursor(document, starter),
      export: (exporter) => downloadExport(server, uri, exporter, { position }),
      execute: () => server.execute(command, argument),
    });
  }

  /** With no fix at the cursor, it goes to the nearest diagnostic. */
  async offerFixes(document: TextDocument): Promise<void> {
    let actions = await actionsAtCursor(document);
    const problem = actions.some(isFix) ? undefined : goToNearestDiagnostic(document);
    if (problem) actions = await actionsAtCursor(document);
    const { view } = document;
    view.focus();
    if (problem && !actions.some(isFix)) tell(`There is no fix for this. ${capitalized(problem)}.`);
    else if (actions.length === 0) tell("There is nothing to do at the cursor.");
    if (actions.length === 0) return;

    const item = ({ title, edit, command }: CodeAction): Item => ({
      label: title,
      run: () => {
        if (edit) this.documents.apply(edit);
        if (command) this.run(document, command).catch(tellFailure);
      },
    });
    const groups = KINDS.map((kind) => actions.filter((it) => it.kind?.startsWith(kind)).map(item));
    const cursor = view.coordsAtPos(view.state.selection.main.head);
    openMenu(groups, cursor ?? view.dom.getBoundingClientRect());
  }
}

async function actionsAtCursor(document: TextDocument): Promise<CodeAction[]> {
  const { doc, selection } = document.state;
  const params = { range: rangeAt(doc, selection.main), context: { diagnostics: [] } };
  return (await document.ask<CodeAction[]>("textDocument/codeAction", params)) ?? [];
}

function isFix({ kind }: CodeAction): boolean {
  return kind === FIX;
}
