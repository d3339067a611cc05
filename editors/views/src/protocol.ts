/** The server's data that the views draw. docs/protocol.md describes each field. */

/** `[row, column]` or `[layer, row, column]`, from 1. */
export type Cell = readonly number[];

export type Side = "front" | "right" | "back" | "left";

export interface Change {
  cell: Cell;
  value: string;
}

export interface Answer {
  ok: boolean;
  message?: string | null;
  /** Of the puzzle that a starter wrote. */
  index?: number;
}

/** How a cell is drawn, and what a screen reader says of it. */
export interface CellLook {
  name: string;
  svg: string;
}

export interface SceneCell {
  /** `null` is a gap: a typo, or a missing cell. */
  value: string | null;
  traits?: string[];
  /** Its place in `looks`. A cell that the server has yet to confirm may have none. */
  look?: number;
}

export interface GridScene {
  kind: "grid";
  size: [columns: number, rows: number];
  cells: SceneCell[];
  looks: CellLook[];
  background: string;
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

export interface Diagnostic {
  cells: Cell[];
  severity: "error" | "warning" | "information" | "hint";
  code: string;
  message: string;
}

export interface AvailableAction {
  action: string;
  title: string;
  group: string;
}

export interface Step {
  kind: string;
  depth: number;
  text: string;
  cells: Cell[];
  /** The name of a brush, as in a ghost. */
  color?: string | null;
  clues: Cell[];
  sees: Cell[];
  ghosts: { cell: Cell; color: string }[];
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
  grid: [columns: number, rows: number] | null;
  scene: Scene | null;
  offers: AvailableAction[];
  faults: Diagnostic[];
  game?: { solved: boolean; left: number; difficulty?: string | null } | null;
  hint?: Hint | null;
}

/** As it comes from the server. */
export type SentPreview = Omit<Preview, "scene"> & { scene: Scene | PackedScene | null };

export interface Description {
  paragraphs: string[];
  related: Cell[];
}
