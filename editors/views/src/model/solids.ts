/** Which places of a box are solid. It keeps bricks of 16³ only where there are voxels. */

const SHIFT = 4;
const MASK = (1 << SHIFT) - 1;

export class Solids {
  private readonly across: number;
  private readonly deep: number;
  /** Each brick's first row in `rows`. Those that are empty share the first. */
  private readonly bricks: Uint32Array;
  private rows = new Uint16Array(1 << 12);
  private rowCount = 1 << (2 * SHIFT);

  /** A border of one place all round may be asked about too. */
  constructor(width: number, height: number, depth: number) {
    const count = (side: number) => ((side + 1) >> SHIFT) + 1;
    this.across = count(width);
    this.deep = count(depth);
    this.bricks = new Uint32Array(this.across * this.deep * count(height));
  }

  toggle(x: number, y: number, z: number): void {
    const brick = this.brickAt(x, y, z);
    if (this.bricks[brick] === 0) {
      this.bricks[brick] = this.rowCount;
      this.rowCount += 1 << (2 * SHIFT);
      if (this.rowCount > this.rows.length) {
        const grown = new Uint16Array(2 * this.rows.length);
        grown.set(this.rows);
        this.rows = grown;
      }
    }
    const row = this.rowAt(x, y, z);
    this.rows[row] = (this.rows[row] ?? 0) ^ (1 << ((x + 1) & MASK));
  }

  /** 1 or 0. */
  at(x: number, y: number, z: number): number {
    return ((this.rows[this.rowAt(x, y, z)] ?? 0) >> ((x + 1) & MASK)) & 1;
  }

  private brickAt(x: number, y: number, z: number): number {
    return (((y + 1) >> SHIFT) * this.deep + ((z + 1) >> SHIFT)) * this.across + ((x + 1) >> SHIFT);
  }

  private rowAt(x: number, y: number, z: number): number {
    return (
      (this.bricks[this.brickAt(x, y, z)] ?? 0) + ((((y + 1) & MASK) << SHIFT) | ((z + 1) & MASK))
    );
  }
}
