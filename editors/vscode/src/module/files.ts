/** The module's file system, which is VS Code's. docs/protocol.md describes the requests. */

import { fromBase64, toBase64 } from "puzzle-lsp-module";
import { reasonOf } from "puzzle-lsp-views/hosting/reason";
import * as vscode from "vscode";
import { type BaseLanguageClient, LSPErrorCodes, ResponseError } from "vscode-languageclient";
import { MAX_FILE_BYTES } from "../documents";
import { anyCase } from "../languages";
import { LANGUAGES } from "../manifest";

const { fs } = vscode.workspace;

export function serveFiles(client: BaseLanguageClient): void {
  function serve<Params>(name: string, answer: (uri: vscode.Uri, params: Params) => unknown): void {
    client.onRequest(`puzzleLsp/${name}`, async (params: Params & { uri: string }) => {
      try {
        return await answer(vscode.Uri.parse(params.uri), params);
      } catch (error) {
        return new ResponseError(LSPErrorCodes.RequestFailed, reasonOf(error));
      }
    });
  }
  serve("readFile", readFile);
  serve("writeFile", writeFile);
  serve("readFolder", readFolder);
}

export function watchFiles(): vscode.FileSystemWatcher[] {
  const { createFileSystemWatcher } = vscode.workspace;
  const read = [
    ...[...LANGUAGES, "md", "markdown"].map((it) => `*.${anyCase(it)}`),
    "puzzle-lsp.toml",
    ".gitignore",
    ".ignore",
  ];
  return [
    // A folder that comes or goes is reported alone, without its files.
    createFileSystemWatcher("**", false, true, false),
    createFileSystemWatcher(`**/{${read.join()}}`, true, false, true),
  ];
}

async function readFile(uri: vscode.Uri, { limit }: { limit: number }) {
  const status = await unlessMissing(fs.stat(uri));
  if (!status) return null;
  // VS Code cannot read only the start of a file.
  if (status.size > MAX_FILE_BYTES) throw new Error("the file is larger than 256 MiB");
  const bytes = await unlessMissing(fs.readFile(uri));
  return bytes && { base64: toBase64(bytes.subarray(0, limit)) };
}

async function writeFile(uri: vscode.Uri, file: { base64: string; overwrite: boolean }) {
  if (!file.overwrite && (await unlessMissing(fs.stat(uri)))) return { exists: true };
  await fs.writeFile(uri, fromBase64(file.base64));
  return null;
}

async function readFolder(uri: vscode.Uri) {
  const { Directory, File, SymbolicLink } = vscode.FileType;
  const entries = await unlessMissing(fs.readDirectory(uri));
  if (!entries) return null;
  // A link to a folder may lead in a circle.
  return entries
    .filter(([, type]) => type === Directory || (type & ~SymbolicLink) === File)
    .map(([name, type]) => ({ name, isFolder: type === Directory }));
}

/** Any other failure leaves it unknown whether there is a file, and is thrown. */
async function unlessMissing<T>(result: Thenable<T>): Promise<T | null> {
  try {
    return await result;
  } catch (error) {
    if (error instanceof vscode.FileSystemError && error.code === "FileNotFound") return null;
    throw error;
  }
}
