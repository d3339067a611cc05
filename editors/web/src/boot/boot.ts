/** The page's only plain script. It has the server compiled on one core while the rest starts on another. */

import { unpack } from "./unpack";

function packed(id: string): string {
  return document.getElementById(id)?.textContent ?? "";
}

async function boot(): Promise<void> {
  const source = new Blob([COMPILER_SOURCE], { type: "text/javascript" });
  const compiler = new Worker(URL.createObjectURL(source));
  window.serverModule = new Promise((resolve, reject) => {
    compiler.onmessage = ({ data }) => (typeof data === "string" ? reject(data) : resolve(data));
    compiler.onerror = ({ message }) => reject(message);
  });
  compiler.postMessage(packed("module"));
  const script = document.createElement("script");
  script.textContent = await unpack(packed("main"), "text/javascript").text();
  document.head.append(script);
}

boot().catch((error) => {
  document
    .querySelector("#still")
    ?.prepend(`The playground could not start in this browser: ${error}`);
});
