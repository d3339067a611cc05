/** What bundle.ts puts in. */

declare const WORKER_SOURCE: string;
declare const COMPILER_SOURCE: string;
/** By the names of their languages. */
declare const EXAMPLES: Record<string, string>;

/** What boot/boot.ts leaves for the main script. */
declare var serverModule: Promise<WebAssembly.Module>;
