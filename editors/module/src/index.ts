export { fromBase64, toBase64 } from "./base64.ts";
export type { Message } from "./protocol.ts";
export { ModuleServer, type Options } from "./server.ts";
export { type Thread, webThread } from "./thread.ts";
