/** Runs the server's actions, from the palette, a code action or a lens. */

import {
  type CommandArgument,
  isForPlayers,
  routeCommand,
} from "puzzle-lsp-views/hosting/commands";
import * as vscode from "vscode";
import type { Exports } from "./export";
import { COMMANDS } from "./manifest";
import { activeBinaryModel } from "./preview/binaryModel";
import type { PreviewPanel } from "./preview/panel";
import type { Server } from "./server";
import type { Starters } from "./starters";

/** The manifest's commands under this prefix end in the name of the server's action. */
const PREFIX = "puzzleLsp.action.";

export function registerActions(
  server: Server,
  preview: PreviewPanel,
  starters: Starters,
  exports: Exports,
): vscode.Disposable {
  /** Beside a picture, an action speaks in its notes, which go away with the next edit. */
  async function run(action: string): Promise<void> {
    const subject = preview.subject();
    if (!subject) return;
    const { source: uri, cursor: position, index } = subject;
    if (preview.showing(uri) || isForPlayers(await server.languageAt(subject), action)) {
      return preview.reveal(subject).perform(action);
    }
    await server.execute("puzzleLsp.run", { uri, position, index, action });
  }

  server.middleware.executeCommand = async (command, args, next) => {
    const argument: CommandArgument = args[0];
    const { uri, position } = argument;
    const subject = { source: `${vscode.Uri.parse(uri)}`, cursor: position };
    return routeCommand(command, argument, await server.languageAt(subject), {
      showPreview: () => void preview.reveal(subject),
      perform: (action, step) => preview.reveal(subject).perform(action, step),
      start: (starter) => starters.start(starter, subject, { staysInFile: true }),
      export: (exporter) => exports.writeBeside(subject.source, exporter, { position }),
      execute: () => next(command, args),
    });
  };

  async function exportShown(): Promise<void> {
    const binary = activeBinaryModel();
    const subject = binary?.subject ?? preview.subject();
    if (!subject) return;
    const { source, cursor } = subject;
    const shown = (binary ?? preview.showing(source))?.selection;
    // A binary model is no document, and so has no language.
    const language = await server.languageAt({ ...subject, index: shown?.index });
    return exports.choose(source, language, shown ?? { position: cursor });
  }

  const commands = COMMANDS.filter((command) => command.startsWith(PREFIX)).map((command) =>
    vscode.commands.registerCommand(command, () => run(command.slice(PREFIX.length))),
  );
  return vscode.Disposable.from(
    ...commands,
    vscode.commands.registerCommand("puzzleLsp.exportAs", exportShown),
  );
}
