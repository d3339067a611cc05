import { execFile } from "node:child_process";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { PATH_SETTING } from "../server";

const NAME = process.platform === "win32" ? "puzzle-lsp.exe" : "puzzle-lsp";

/**
 * The folder to run the server in. Windows looks there first for a bare name, as any system does
 * if PATH has a relative entry, so it must not be the workspace.
 */
export const WORKING_FOLDER = __dirname;

/** The native server, if there is one. Throws an error that says what to do about a wrong setting. */
export async function findServer(extension: vscode.Uri): Promise<string | undefined> {
  const setting = vscode.workspace.getConfiguration().get(PATH_SETTING, "").trim();
  if (setting) {
    const chosen = expand(setting);
    if (await isServer(chosen)) return chosen;
    throw new Error(
      `There is no puzzle-lsp server at "${chosen}". ` +
        `Correct the setting ${PATH_SETTING}, or clear it to use the bundled server.`,
    );
  }
  const bundled = vscode.Uri.joinPath(
    extension,
    "server",
    `${process.platform}-${process.arch}`,
    NAME,
  );
  for (const candidate of [bundled.fsPath, NAME]) {
    if (await isServer(candidate)) return candidate;
  }
  return undefined;
}

function expand(setting: string): string {
  if (path.basename(setting) === setting) return setting;
  const expanded = setting.replace(/^~(?=[/\\])/, homedir);
  const workspace = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath;
  if (path.isAbsolute(expanded) || !workspace) return path.resolve(homedir(), expanded);
  if (vscode.workspace.isTrusted) return path.resolve(workspace, expanded);
  throw new Error(
    `The setting ${PATH_SETTING} is relative to this workspace, which is not trusted. ` +
      "Give a whole path, or clear it to use the bundled server.",
  );
}

async function isServer(command: string): Promise<boolean> {
  try {
    const options = { cwd: WORKING_FOLDER, timeout: 30_000 };
    const { stdout } = await promisify(execFile)(command, ["--version"], options);
    return stdout.startsWith("puzzle-lsp");
  } catch {
    return false;
  }
}
