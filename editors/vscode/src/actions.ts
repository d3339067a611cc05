/** Runs the server's actions, from the palette, a code action or a lens. */

import {
  type CommandArgument,
  isForPlayers,
  routeCommand,
} from "puzzle-lsp-views/hosting/commands";
import * as vscode from "vscode";
import type { Place } from "./documents";
import type { Exports } from "./export";
import { COMMANDS } from "./manifest";
import { activeBinaryModel } from "./preview/binaryModel";
import type { PreviewPanel } from "./preview/panel";
import { toArgument } from "./protocol";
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
    const place = preview.place();
    if (!place) return;
    if (preview.viewOf(place.uri) || isForPlayers(await server.languageAt(place), action)) {
      return preview.reveal(place).presenter.perform(action);
    }
    await server.execute("puzzleLsp.run", { ...toArgument(place), action });
  }

  server.middleware.executeCommand = async (command, args, next) => {
    const argument: CommandArgument = args[0];
    const { line = 0, character = 0 } = argument.position ?? {};
    const uri = vscode.Uri.parse(argument.uri);
    const place: Place = { uri, cursor: new vscode.Position(line, character) };
    return routeCommand(command, argument, await server.languageAt(place), {
      showPreview: () => void preview.reveal(place),
      perform: (action, step) => preview.reveal(place).presenter.perform(action, step),
      start: ({ id }) => starters.start(id, place, { staysInFile: true }),
      export: (exporter) => exports.writeBeside(uri, exporter, { position: argument.position }),
      execute: () => next(command, args),
    });
  };

  async function exportShown(): Promise<void> {
    const binary = activeBinaryModel();
    const place = binary?.place ?? preview.place();
    if (!place) return;
    const view = binary ?? preview.viewOf(place.uri);
    const part = view?.presenter.selection ?? toArgument(place);
    // A binary model is no document, and so has no language.
    return exports.choose(
      place.uri,
      await server.languageAt({ ...place, index: part.index }),
      part,
    );
  }

  const commands = COMMANDS.filter((command) => command.startsWith(PREFIX)).map((command) =>
    vscode.commands.registerCommand(command, () => run(command.slice(PREFIX.length))),
  );
  return vscode.Disposable.from(
    ...commands,
    vscode.commands.registerCommand("puzzleLsp.exportAs", exportShown),
  );
}
