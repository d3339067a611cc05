export type { Host, Look, Memory, Shown } from "./host";
export type * from "./protocol";
export { PuzzleView } from "./view";
