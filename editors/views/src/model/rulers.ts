/** The numbers of the layers, rows and columns, along the edges of the box that face the viewer. */

import { type PerspectiveCamera, Vector3 } from "three";
import type { Cell, VoxelScene } from "../protocol";
import { html } from "../ui/dom";

const MAX_LABELS = 12;

/** The step between grid lines, or numbers, that keeps them to so many along a side. */
export function stepFor(side: number, most: number): number {
  return [1, 2, 5, 10, 20, 50, 100, 200].find((step) => side / step <= most) ?? 500;
}

export function rulerLabels(
  scene: VoxelScene,
  lens: PerspectiveCamera,
  current: Cell | null,
): HTMLElement[] {
  const [width, depth, height] = scene.size;
  const longest = Math.max(width, depth, height);
  const gap = 0.15 + longest * 0.04;
  const isRight = lens.position.x > width / 2;
  const isFront = lens.position.z > depth / 2;
  const [nearX, farX] = isRight ? [width + gap, -gap] : [-gap, width + gap];
  const nearZ = isFront ? depth + gap : -gap;
  const axes = [
    { count: height, at: (n: number) => new Vector3(farX, height - n + 0.5, isFront ? depth : 0) },
    { count: depth, at: (n: number) => new Vector3(nearX, -gap / 2, n - 0.5) },
    { count: width, at: (n: number) => new Vector3(n - 0.5, -gap / 2, nearZ) },
  ];

  const labels: HTMLElement[] = [];
  for (const [axis, { count, at }] of axes.entries()) {
    const every = stepFor(longest > 64 ? longest : count, MAX_LABELS);
    for (let n = every; n <= count; n += every) {
      const { x, y, z } = at(n).project(lens);
      if (Math.abs(z) > 1) continue;
      const label = html("span", { class: current?.[axis] === n ? "current" : "" }, `${n}`);
      label.style.left = `${(x + 1) * 50}%`;
      label.style.top = `${(1 - y) * 50}%`;
      labels.push(label);
    }
  }
  return labels;
}
