/** Runs the server's actions, from the palette, a code action or a lens. */

import * as vscode from "vscode";
import manifest from "../package.json";
import { documentOf, type Place } from "./documents";
import { exportBeside } from "./export";
import type { PreviewPanel } from "./preview/panel";
import { type Commands, type RunArgument, toPosition } from "./protocol";
import type { Server } from "./server";
import type { Starters } from "./starters";

/** The manifest's commands under this prefix end in the name of the server's action. */
const PREFIX = "puzzleLsp.action.";

export function registerActions(
  server: Server,
  preview: PreviewPanel,
  starters: Starters,
): vscode.Disposable {
  /** A player's actions speak beside the board, where a notification would cover it. */
  async function isForPlayers({ uri }: Place, action: string): Promise<boolean> {
    const language = await server.language(documentOf(uri)?.languageId ?? "");
    return language?.actions.find(({ id }) => id === action)?.group === "play";
  }

  async function run(place: Place, action: string): Promise<void> {
    if (preview.hasFocus || (await isForPlayers(place, action))) {
      return preview.reveal(place).perform(action);
    }
    const position = toPosition(place.cursor);
    await server.execute("puzzleLsp.run", { uri: place.uri.toString(), position, action });
  }

  server.middleware.executeCommand = async (command, args, next) => {
    if (command === "puzzleLsp.showPreview") return void preview.reveal(placeIn(args[0]));
    // Another extension that gives a target gets the server's answer, and nothing else.
    if (command === "puzzleLsp.export" && args[0].position && !args[0].target) {
      return exportBeside(server, placeIn(args[0]), args[0].format);
    }
    if (command !== "puzzleLsp.run") return next(command, args);
    const { action, ask, step }: RunArgument = args[0];
    const place = placeIn(args[0]);
    if (ask) return starters.start(action, place);
    if (await isForPlayers(place, action)) return preview.reveal(place).perform(action, step);
    return next(command, args);
  };

  const commands = manifest.contributes.commands
    .filter(({ command }) => command.startsWith(PREFIX))
    .map(({ command }) =>
      vscode.commands.registerCommand(command, async () => {
        const place = preview.place();
        if (place) await run(place, command.slice(PREFIX.length));
      }),
    );
  return vscode.Disposable.from(...commands);
}

function placeIn({ uri, position }: Commands["puzzleLsp.showPreview"]): Place {
  const cursor = new vscode.Position(position?.line ?? 0, position?.character ?? 0);
  return { uri: vscode.Uri.parse(uri), cursor };
}
