export type { Host, Look, Memory, Shown } from "./host";
export { PresentedView } from "./presented";
export type * from "./protocol";
export { PuzzleView } from "./view";
