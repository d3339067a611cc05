export type { Host, Look, Memory, Shown } from "./host";
export { PuzzleView } from "./page/view";
export { PresentedView } from "./presented";
export type * from "./protocol";
