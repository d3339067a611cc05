import * as vscode from "vscode";

/** Loads the preview's page, which is fixed: all content comes later, by message. */
export function loadPage(webview: vscode.Webview, extension: vscode.Uri): void {
  const resource = (path: string) => vscode.Uri.joinPath(extension, path);
  const url = (path: string) => webview.asWebviewUri(resource(path));
  const nonce = crypto.randomUUID();
  const policy = `default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'`;

  webview.options = { enableScripts: true, localResourceRoots: [resource("dist")] };
  webview.html = `<!DOCTYPE html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy}">
    <link rel="stylesheet" href="${url("dist/webview.css")}">
    <title>Puzzle Preview</title>
  </head>
  <body>
    <div id="view"></div>
    <script nonce="${nonce}" src="${url("dist/webview.js")}"></script>
  </body>
</html>`;
}
