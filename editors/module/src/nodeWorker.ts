import { availableParallelism } from "node:os";
import { parentPort } from "node:worker_threads";
import { work } from "./work.ts";

const obey = work((news) => parentPort?.postMessage(news), availableParallelism());
parentPort?.on("message", obey);
