/**
 * Binary MagicaVoxel models, shown in a view that cannot edit them.
 *
 * VS Code picks an editor by file name alone, and text models have the same extension. So the text
 * editor stays the default, and a tab that turns out to hold a binary model is swapped for ours.
 */

import * as vscode from "vscode";
import { isFile, MAX_FILE_BYTES, textTabsOf, watchFile } from "../documents";
import { PreviewView, type ViewHost } from "./view";

const VIEW_TYPE = "puzzleLsp.binaryModel";
const MAGIC = "VOX ";

const views = new Map<vscode.WebviewPanel, PreviewView>();

export function registerBinaryModels(host: ViewHost): vscode.Disposable {
  const provider: vscode.CustomReadonlyEditorProvider = {
    openCustomDocument: (uri) => ({ uri, dispose() {} }),
    resolveCustomEditor({ uri }, panel) {
      const view = new PreviewView(host, panel, { uri, index: 0 });
      const watcher = watchFile(uri, () => view.presenter.refresh());
      views.set(panel, view);
      panel.onDidDispose(() => {
        watcher.dispose();
        views.delete(panel);
      });
    },
  };
  const { tabGroups } = vscode.window;
  const registration = vscode.Disposable.from(
    vscode.window.registerCustomEditorProvider(VIEW_TYPE, provider, {
      supportsMultipleEditorsPerDocument: true,
      webviewOptions: { retainContextWhenHidden: true },
    }),
    tabGroups.onDidChangeTabs(({ opened, changed }) => {
      for (const tab of [...opened, ...changed]) void swap(tab);
    }),
  );
  for (const tab of tabGroups.all.flatMap((group) => group.tabs)) void swap(tab);
  return registration;
}

export function activeBinaryModel(): PreviewView | undefined {
  return [...views].find(([panel]) => panel.active)?.[1];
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
    await vscode.window.tabGroups.close(textTabsOf(uri), true);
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
