import * as vscode from "vscode";

/**
 * Extensions for TOML read the schema of puzzle-lsp.toml from our manifest. They take only a whole
 * address, which is not known until we are installed.
 */
export function locateSchema({ packageJSON, extensionUri }: vscode.Extension<unknown>): void {
  for (const rule of packageJSON.contributes.tomlValidation) {
    rule.url = vscode.Uri.joinPath(extensionUri, rule.url).toString();
  }
}
