import { homedir } from "node:os";
import * as vscode from "vscode";
import { documentOf } from "./documents";
import { pick } from "./pick";
import { activeBinaryModel } from "./preview/binaryModel";
import type { PreviewPanel } from "./preview/panel";
import { type Exporter, exportNameRequest, toPosition } from "./protocol";
import type { Server } from "./server";

export function registerExport(server: Server, preview: PreviewPanel): vscode.Disposable {
  return vscode.commands.registerCommand("puzzleLsp.exportAs", async () => {
    const binary = activeBinaryModel();
    const place = preview.place();
    if (binary) {
      const exporters = (await server.language("vox"))?.exporters ?? [];
      await exportAs(
        server,
        exporters.filter(({ fromBinary }) => fromBinary),
        binary,
      );
    } else if (place) {
      const language = await server.language(documentOf(place.uri)?.languageId ?? "");
      const exporters = language?.exporters.filter(({ fromText }) => fromText) ?? [];
      await exportAs(server, exporters, place.uri, place.cursor);
    }
  });
}

async function exportAs(
  server: Server,
  exporters: Exporter[],
  source: vscode.Uri,
  cursor?: vscode.Position,
): Promise<void> {
  const items = exporters.map((it) => ({
    ...it,
    label: it.title,
    description: it.description ?? undefined,
  }));
  const choice = items.length > 0 && (await pick("Export As", items));
  if (!choice) return;
  const uri = source.toString();
  const what = {
    position: cursor && toPosition(cursor),
    format: choice.format,
    solution: choice.solution,
  };
  const name = await server.request(exportNameRequest, { textDocument: { uri }, ...what });
  const target = await vscode.window.showSaveDialog({
    title: `Export ${choice.title}`,
    saveLabel: "Export",
    defaultUri: vscode.Uri.joinPath(folderOf(source), name),
  });
  if (!target) return;
  // The dialog has asked before naming a file that exists, and the server never replaces the source.
  await server.execute("puzzleLsp.export", {
    uri,
    ...what,
    target: target.toString(),
    force: true,
  });
}

function folderOf(source: vscode.Uri): vscode.Uri {
  if (source.scheme === "file") return vscode.Uri.joinPath(source, "..");
  return vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file(homedir());
}
