/** What each puzzle offers, as the server lists it when it starts. */

import type { Palette } from "../protocol";

export interface Language extends Palette {
  name: string;
  noun: string;
  actions: { id: string; title: string; group: string }[];
  starters: Starter[];
  exporters: Exporter[];
}

export interface Starter {
  id: string;
  title: string;
  parameters: Parameter[];
}

export interface Parameter {
  name: "size" | "difficulty";
  title: string;
  default?: string | null;
  /** With advice, any value may be typed. */
  advice?: string | null;
  choices: { value: string; label: string; description?: string | null }[];
}

export interface Exporter {
  format: string;
  solution: boolean;
  title: string;
  description?: string | null;
  /** `{name}` stands for the file's name, less its extension. */
  howToLoad: string;
  fromText: boolean;
  fromBinary: boolean;
}

export type Options = Partial<Record<Parameter["name"], string>>;

/** An option as it was typed, such as `12 × 8`, in the server's spelling. */
export function canonicalOption(typed: string): string {
  return typed.replace(/\s/g, "").replace(/[×X]/g, "x");
}

export function howToLoad(exporter: Exporter, fileName: string): string {
  return exporter.howToLoad.replaceAll("{name}", () => fileName.replace(/\.[^.]*$/, ""));
}
