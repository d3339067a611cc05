/** Real catalogs and previews, from a server that starts when it is first asked. */

import { spawn } from "node:child_process";
import { createMessageConnection, type MessageConnection } from "vscode-jsonrpc/node";
import { SERVER } from "./sandbox.ts";

interface Running {
  connection: MessageConnection;
  languages: { name: string }[];
}

let running: Promise<Running> | undefined;
let count = 0;

async function start(): Promise<Running> {
  const { stdout, stdin } = spawn(SERVER, ["--stdio"]);
  const connection = createMessageConnection(stdout, stdin);
  connection.listen();
  // In a player's mode no search starts, so the first preview is the final one.
  const params = { capabilities: {}, initializationOptions: { mode: "play" } };
  const { capabilities } = await connection.sendRequest<{
    capabilities: { experimental: { puzzleLsp: Pick<Running, "languages"> } };
  }>("initialize", params);
  await connection.sendNotification("initialized", {});
  return { connection, languages: capabilities.experimental.puzzleLsp.languages };
}

function server(): Promise<Running> {
  running ??= start();
  return running;
}

export async function languageNamed(name: string): Promise<object | undefined> {
  return (await server()).languages.find((language) => language.name === name);
}

export async function previewOf(language: string, text: string): Promise<{ language: string }> {
  const { connection } = await server();
  const textDocument = { uri: `untitled:${++count}`, languageId: language, version: 1, text };
  await connection.sendNotification("textDocument/didOpen", { textDocument });
  return connection.sendRequest("puzzleLsp/preview", { textDocument, index: 0, scene: true });
}

export async function stopServer(): Promise<void> {
  (await running)?.connection.end();
}
