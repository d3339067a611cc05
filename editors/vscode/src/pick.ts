import * as vscode from "vscode";

/** Asks for one of the items. `usual` is the one that Enter alone takes. */
export function pick<T extends vscode.QuickPickItem>(
  title: string,
  items: T[],
  usual?: T,
): Promise<T | undefined> {
  const picker = vscode.window.createQuickPick<T>();
  picker.title = title;
  picker.items = items;
  if (usual) picker.activeItems = [usual];
  // A webview takes the focus back a moment after the palette closes, which would dismiss this.
  picker.ignoreFocusOut = true;
  picker.show();
  return new Promise<T | undefined>((resolve) => {
    picker.onDidAccept(() => resolve(picker.selectedItems[0]));
    picker.onDidHide(() => resolve(undefined));
  }).finally(() => picker.dispose());
}
