/** What each puzzle offers, as the server lists it when it starts. */

import type { CellLook } from "../protocol";

export interface Language {
  name: string;
  noun: string;
  heading: string;
  about: string;
  howTo: { text: string; svg: string | null }[];
  legend: CellLook[];
  /** The eraser comes first. */
  palette: Brush[];
  /** Its `value` is the symbol that a number counts as, and `{n}` in its picture stands for the digits. */
  number: Brush | null;
  actions: {
    id: string;
    title: string;
    description: string;
    button: string | null;
    group: string;
  }[];
  starters: Starter[];
  exporters: Exporter[];
}

export interface Brush extends CellLook {
  value: string;
  keys: string;
}

export interface Starter {
  id: string;
  title: string;
  parameters: Parameter[];
}

export interface Parameter {
  name: string;
  title: string;
  default?: string | null;
  /** With advice, any value may be typed. */
  advice?: string | null;
  choices: { value: string; label: string; description?: string | null }[];
}

export interface Exporter {
  id: string;
  format: string;
  solution: boolean;
  title: string;
  description?: string | null;
  /** `{name}` stands for the file's name, less its extension. */
  howToLoad: string;
  fromText: boolean;
  fromBinary: boolean;
}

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
