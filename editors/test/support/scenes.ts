/** Writes a MagicaVoxel file of rolling, coloured ground in four placed parts. */

const SIDE = 100;
const HEIGHT = 24;

function numbers(...values: number[]): Buffer {
  return Buffer.from(Int32Array.from(values).buffer);
}

function chunk(id: string, content: Buffer[], children: Buffer[] = []): Buffer {
  const [own, below] = [Buffer.concat(content), Buffer.concat(children)];
  return Buffer.concat([Buffer.from(id), numbers(own.length, below.length), own, below]);
}

function part(left: number, front: number, thickness: number): Buffer[] {
  const voxels: number[] = [];
  for (let x = 0; x < SIDE; x++) {
    for (let y = 0; y < SIDE; y++) {
      const low = Math.round(5 + 5 * Math.sin((left + x) / 11) * Math.cos((front + y) / 14));
      for (let z = low; z < low + thickness; z++) voxels.push(x, y, z, 1 + 9 * z + ((x * y) % 2));
    }
  }
  return [
    chunk("SIZE", [numbers(SIDE, SIDE, HEIGHT)]),
    chunk("XYZI", [numbers(voxels.length / 4), Buffer.from(voxels)]),
  ];
}

/** It has 500,000 voxels. */
export function landscape(): Buffer {
  const chunks = [chunk("nGRP", [numbers(0, 0, 4, 1, 3, 5, 7)])];
  for (const model of [0, 1, 2, 3]) {
    const [left, front] = [(model & 1) * SIDE, (model >> 1) * SIDE];
    const move = Buffer.from(`${left} ${front} 0`);
    const frame = [numbers(1, 2), Buffer.from("_t"), numbers(move.length), move];
    chunks.push(
      ...part(left, front, 12 + (model & 1)),
      chunk("nTRN", [numbers(1 + 2 * model, 0, 2 + 2 * model, -1, 0, 1), ...frame]),
      chunk("nSHP", [numbers(2 + 2 * model, 0, 1, model, 0)]),
    );
  }
  return Buffer.concat([Buffer.from("VOX "), numbers(150), chunk("MAIN", [], chunks)]);
}
