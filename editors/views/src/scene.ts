/** Finds cells in a scene. */

import type { Cell, Change, Scene, SceneCell } from "./protocol";

/** The last cell, which says how many layers, rows and columns there are. */
export function lastCell(scene: Scene): Cell {
  return scene.size.toReversed();
}

export function contains(scene: Scene, cell: Cell): boolean {
  const last = lastCell(scene);
  return cell.length === last.length && cell.every((n, axis) => n >= 1 && n <= (last[axis] ?? 0));
}

/** The cell's place in written order. */
export function indexOf(scene: Scene, cell: Cell): number {
  return lastCell(scene).reduce((index, side, axis) => index * side + (cell[axis] ?? 1) - 1, 0);
}

export function cellAt(scene: Scene, index: number): Cell {
  const cell: number[] = [];
  let rest = index;
  for (const side of scene.size) {
    cell.unshift((rest % side) + 1);
    rest = Math.floor(rest / side);
  }
  return cell;
}

export function isSame(a: Cell | null, b: Cell | null): boolean {
  return a?.join() === b?.join();
}

/** The cell so many steps away, stopping at the edge. */
export function moved(scene: Scene, from: Cell, steps: readonly number[]): Cell {
  return lastCell(scene).map((side, axis) =>
    Math.min(side, Math.max(1, (from[axis] ?? 1) + (steps[axis] ?? 0))),
  );
}

export function isGiven(cell: SceneCell | undefined): boolean {
  return cell?.traits?.includes("given") ?? false;
}

export function nameOf(cell: Cell): string {
  const axes = ["layer", "row", "column"].slice(-cell.length);
  return cell.map((n, axis) => `${axes[axis]} ${n}`).join(", ");
}

export function valueAt(scene: Scene, cell: Cell): string | null {
  const index = indexOf(scene, cell);
  if (scene.kind === "grid") return scene.cells[index]?.value ?? null;
  if (scene.gaps.includes(index)) return null;
  return scene.voxels.includes(index) ? "1" : "0";
}

/** The scene as it will be, but for what only the server can work out. */
export function withChanges(scene: Scene, changes: Change[]): Scene {
  const values = new Map<number, string>();
  for (const { cell, value } of changes) {
    if (contains(scene, cell)) values.set(indexOf(scene, cell), value);
  }
  if (values.size === 0) return scene;
  if (scene.kind === "grid") {
    const cells = [...scene.cells];
    for (const [index, value] of values) {
      if (cells[index]?.value !== value) cells[index] = { value };
    }
    return { ...scene, cells };
  }
  const isKept = (index: number) => !values.has(index);
  const added = [...values.keys()].filter((index) => values.get(index) === "1");
  const voxels = scene.voxels.filter(isKept).concat(added);
  voxels.sort((a, b) => a - b);
  return { ...scene, voxels, gaps: scene.gaps.filter(isKept) };
}
