import { work } from "./work";

const obey = work((news) => postMessage(news), navigator.hardwareConcurrency);
addEventListener("message", ({ data }) => obey(data));
