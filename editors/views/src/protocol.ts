/** The server's data that the views draw. docs/protocol.md describes each field. */

/** `[row, column]` or `[layer, row, column]`, from 1. */
export type Cell = readonly number[];

export type Side = "front" | "right" | "back" | "left";
export type Direction = "up" | "down" | "left" | "right";
export type Colour = "red" | "blue";

export interface Change {
  cell: Cell;
  value: string;
}

export interface Answer {
  ok: boolean;
  message?: string | null;
}

export interface Palette {
  /** The eraser comes first. */
  palette: { value: string; name: string }[];
  takesNumbers?: boolean | null;
}

export interface SceneCell {
  /** `null` is a gap: a typo, or a missing cell. */
  value: string | null;
  answer?: string | null;
  traits?: string[] | null;
  partner?: Direction | null;
  facing?: Direction | null;
}

export interface GridScene {
  kind: "grid";
  size: [columns: number, rows: number];
  cells: SceneCell[];
}

export interface VoxelScene {
  kind: "voxels";
  size: [width: number, depth: number, height: number];
  voxels: number[];
  gaps: number[];
  /** Each voxel's place in the palette. Only what was packed has it. */
  paint?: { palette: string[]; colours: number[] };
}

export interface PackedScene {
  kind: "packed";
  size: VoxelScene["size"];
  runs: string;
  palette: string[] | null;
}

export type Scene = GridScene | VoxelScene;

export interface Fault {
  cells: Cell[];
  severity: "error" | "warning" | "information" | "hint";
  code: string;
  message: string;
}

export interface Offer {
  action: string;
  title: string;
  group: string;
}

export interface Step {
  kind: string;
  depth: number;
  text: string;
  cells: Cell[];
  color?: Colour | null;
  clues: Cell[];
  sees: Cell[];
  ghosts: { cell: Cell; color: Colour }[];
  broken: Cell[];
}

export interface Hint {
  index: number;
  count: number;
  step: Step;
}

export interface Preview {
  language: string;
  index: number;
  count: number;
  whole?: boolean;
  version: number | null;
  title: string | null;
  status: string;
  pending: boolean;
  stale: boolean;
  editable: boolean;
  cursor: Cell | null;
  lines: string[];
  marks: { line: number; start: number; end: number }[];
  svg: string | null;
  scene: Scene | null;
  offers: Offer[];
  faults: Fault[];
  game?: { solved: boolean; left: number } | null;
  hint?: Hint | null;
}

/** As it comes from the server. */
export type SentPreview = Omit<Preview, "scene"> & { scene: Scene | PackedScene | null };

export interface Description {
  paragraphs: string[];
  related: Cell[];
}
