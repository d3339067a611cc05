/**
 * Binary MagicaVoxel models, shown in a view that cannot edit them.
 *
 * VS Code picks an editor by file name alone, and text models have the same extension. So the text
 * editor stays the default, and a tab that turns out to hold a binary model is swapped for ours.
 */

import type { Presenter } from "puzzle-lsp-views/hosting/presenter";
import * as vscode from "vscode";
import { allTabs, isFile, MAX_FILE_BYTES, textTabsOf, watchFile } from "../documents";
import { present, type ViewHost } from "./view";

const VIEW_TYPE = "puzzleLsp.binaryModel";
const MAGIC = "VOX ";

const presenters = new Map<vscode.WebviewPanel, Presenter>();

export function registerBinaryModels(host: ViewHost): vscode.Disposable {
  const provider: vscode.CustomReadonlyEditorProvider = {
    openCustomDocument: (uri) => ({ uri, dispose() {} }),
    resolveCustomEditor({ uri }, panel) {
      const presenter = present(host, panel, { source: `${uri}`, index: 0 });
      const watcher = watchFile(uri, () => presenter.refresh());
      presenters.set(panel, presenter);
      panel.onDidDispose(() => {
        watcher.dispose();
        presenters.delete(panel);
      });
    },
  };
  const registration = vscode.Disposable.from(
    vscode.window.registerCustomEditorProvider(VIEW_TYPE, provider, {
      supportsMultipleEditorsPerDocument: true,
      webviewOptions: { retainContextWhenHidden: true },
    }),
    vscode.window.tabGroups.onDidChangeTabs(({ opened, changed }) => {
      for (const tab of [...opened, ...changed]) void swap(tab);
    }),
  );
  for (const tab of allTabs()) void swap(tab);
  return registration;
}

export function activeBinaryModel(): Presenter | undefined {
  return [...presenters].find(([panel]) => panel.active)?.[1];
}

/** Files whose swap is under way: opening a tab fires several events. */
const swapping = new Set<string>();

async function swap(tab: vscode.Tab): Promise<void> {
  if (!(tab.isActive && tab.input instanceof vscode.TabInputText) || tab.isDirty) return;
  const { uri } = tab.input;
  if (swapping.has(uri.toString()) || !isFile(uri) || !/\.vox$/i.test(uri.path)) return;
  swapping.add(uri.toString());
  try {
    if (!(await isBinaryModel(uri))) return;
    const { viewColumn } = tab.group;
    const options = { viewColumn, preview: tab.isPreview };
    await vscode.commands.executeCommand("vscode.openWith", uri, VIEW_TYPE, options);
    await vscode.window.tabGroups.close(textTabsOf(`${uri}`), true);
  } finally {
    swapping.delete(uri.toString());
  }
}

async function isBinaryModel(uri: vscode.Uri): Promise<boolean> {
  try {
    const { fs } = vscode.workspace;
    // VS Code reads only whole files. Our view says why one of this size cannot be shown.
    if ((await fs.stat(uri)).size > MAX_FILE_BYTES) return true;
    const bytes = await fs.readFile(uri);
    return String.fromCharCode(...bytes.subarray(0, MAGIC.length)) === MAGIC;
  } catch {
    return false;
  }
}
