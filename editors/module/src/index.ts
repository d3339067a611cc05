export type { Message } from "./protocol";
export { ModuleServer, type Options } from "./server";
export { type Thread, webThread } from "./thread";
