export { fromBase64, toBase64 } from "./base64";
export type { Message } from "./protocol";
export { ModuleServer, type Options } from "./server";
export { type Thread, webThread } from "./thread";
