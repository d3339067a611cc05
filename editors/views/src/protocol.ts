/** The server's data, and what the views add to it. */

import type * as Sent from "./generated";

export type * from "./generated";

export interface Change {
  cell: Sent.Cell;
  value: string;
}

/** One that the server has yet to confirm may have no look. */
export type SceneCell = Omit<Sent.SceneCell, "look"> & { look?: number };

type SceneOf<Kind> = Extract<Sent.SentScene, { kind: Kind }>;

export type GridScene = Omit<SceneOf<"grid">, "cells"> & { cells: SceneCell[] };

export type PackedScene = SceneOf<"packed">;

export interface VoxelScene extends SceneOf<"voxels"> {
  /** Each voxel's place in the palette. Only what was packed has it. */
  paint?: { palette: string[]; colours: number[] };
}

export type Scene = GridScene | VoxelScene;

export type Preview = Omit<Sent.SentPreview, "scene"> & { scene: Scene | null };
