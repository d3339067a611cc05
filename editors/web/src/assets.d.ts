/** What bundle.ts puts in. */

declare const WORKER_SOURCE: string;
