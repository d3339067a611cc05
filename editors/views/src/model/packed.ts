/** Unpacks a binary model's voxels. docs/protocol.md describes the format. */

import type { PackedScene, Preview, SentPreview, VoxelScene } from "../protocol";

export function unpacked(preview: SentPreview): Preview {
  const { scene } = preview;
  return { ...preview, scene: scene?.kind === "packed" ? voxelsOf(scene) : scene };
}

function voxelsOf({ size, runs, palette }: PackedScene): VoxelScene {
  const bytes = atob(runs);
  let at = 0;
  const varint = () => {
    let [value, scale, byte] = [0, 1, 0x80];
    while (byte >= 0x80) {
      byte = bytes.charCodeAt(at++);
      value += (byte & 0x7f) * scale;
      scale *= 0x80;
    }
    return value;
  };
  const voxels: number[] = [];
  const colours: number[] = [];
  for (let index = 0; at < bytes.length; ) {
    index += varint();
    const end = index + varint();
    const colour = bytes.charCodeAt(at++);
    for (; index < end; index++) {
      voxels.push(index);
      colours.push(colour);
    }
  }
  return {
    kind: "voxels",
    size,
    voxels,
    gaps: [],
    paint: palette ? { palette, colours } : undefined,
  };
}
