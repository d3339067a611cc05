import { work } from "./work.ts";

const obey = work((news) => postMessage(news), navigator.hardwareConcurrency);
addEventListener("message", ({ data }) => obey(data));
