/** Decides who carries out a command of the server's, from a lens or a code action. */

import type { Exporter, Language } from "./catalog";
import type { Position } from "./workspace";

/** The fields that are read of any command's argument. */
export interface CommandArgument {
  uri: string;
  position?: Position;
  action?: string;
  step?: number;
  /** A starter leaves it to the editor to ask for its options. */
  ask?: boolean;
  format?: string;
  solution?: boolean;
  target?: string;
}

/** What an editor does, at the argument's `uri` and `position`. */
export interface CommandRoutes {
  showPreview(): unknown;
  /** Shows the preview, and calls its presenter's `perform`. */
  perform(action: string, step?: number): unknown;
  /** Asks for the starter's options, and runs it. */
  start(starter: string): unknown;
  /** Exports under a name of the editor's choosing. */
  export(exporter: Exporter): unknown;
  /** Sends the command to the server as it is. */
  execute(): unknown;
}

export function routeCommand(
  command: string,
  argument: CommandArgument,
  language: Language | undefined,
  routes: CommandRoutes,
): unknown {
  if (command === "puzzleLsp.showPreview") return routes.showPreview();
  // Another extension that gives a target gets the server's answer, and nothing else.
  if (command === "puzzleLsp.export" && argument.position && !argument.target) {
    const { format, solution = false } = argument;
    const exporter = language?.exporters.find(
      (it) => it.format === format && it.solution === solution,
    );
    if (exporter) return routes.export(exporter);
  }
  if (command === "puzzleLsp.run") {
    const { action = "", ask, step } = argument;
    if (ask && language?.starters.some(({ id }) => id === action)) return routes.start(action);
    if (isForPlayers(language, action)) return routes.perform(action, step);
  }
  return routes.execute();
}

/** A player's actions speak beside the board, where a notification would cover it. */
export function isForPlayers(language: Language | undefined, action: string): boolean {
  return language?.actions.find(({ id }) => id === action)?.group === "play";
}
