/** What each puzzle offers, as the server lists it when it starts. */

import type { Exporter, Language } from "../protocol";

export type { Brush, Exporter, Language, Parameter, Starter } from "../protocol";

/** By the names of a starter's parameters. */
export type Options = Record<string, unknown>;

/** An option as it was typed, such as `12 × 8`, as the server reads it. */
export function canonicalOption(typed: string): string {
  return typed.replace(/\s/g, "").replace(/[×X]/g, "x");
}

export function howToLoad(exporter: Exporter, fileName: string): string {
  return exporter.howToLoad.replaceAll("{name}", () => fileName.replace(/\.[^.]*$/, ""));
}

/** The starter of a language that can be played. */
export const NEW_GAME = "new-game";

export function isPlayable({ starters }: Language): boolean {
  return starters.some(({ id }) => id === NEW_GAME);
}

export function exportersOf({ exporters }: Language, isBinary: boolean): Exporter[] {
  return exporters.filter((it) => (isBinary ? it.fromBinary : it.fromText));
}
