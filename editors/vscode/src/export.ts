import * as vscode from "vscode";
import { documentOf, isFile, type Place } from "./documents";
import { reportExport } from "./exported";
import { pick } from "./pick";
import { activeBinaryModel } from "./preview/binaryModel";
import type { PreviewPanel } from "./preview/panel";
import { type Exporter, exportNameRequest, toPosition } from "./protocol";
import type { Server } from "./server";

/** `home` is suggested for a text that is in no file, in a window with no folder. */
export function registerExport(
  server: Server,
  preview: PreviewPanel,
  home: vscode.Uri,
): vscode.Disposable {
  return vscode.commands.registerCommand("puzzleLsp.exportAs", async () => {
    const binary = activeBinaryModel();
    const place = preview.place();
    if (binary) {
      const source = binary.subject.uri;
      const exporters = (await server.language("vox"))?.exporters ?? [];
      await exportAs(
        server,
        exporters.filter(({ fromBinary }) => fromBinary),
        { source, scene: binary.showsScene, folder: folderOf(source) ?? home },
      );
    } else if (place) {
      const language = await server.language(documentOf(place.uri)?.languageId ?? "");
      const exporters = language?.exporters.filter(({ fromText }) => fromText) ?? [];
      await exportAs(server, exporters, {
        source: place.uri,
        cursor: place.cursor,
        folder: folderOf(place.uri) ?? home,
      });
    }
  });
}

async function exportAs(
  server: Server,
  exporters: Exporter[],
  puzzle: Omit<Job, "exporter">,
): Promise<void> {
  const items = exporters.map((it) => ({
    ...it,
    label: it.title,
    description: it.description ?? undefined,
  }));
  const choice = items.length > 0 && (await pick("Export As", items));
  if (!choice) return;
  const job = { ...puzzle, exporter: choice };
  const target = await vscode.window.showSaveDialog({
    title: `Export ${choice.title}`,
    saveLabel: "Export",
    defaultUri: await suggestedTarget(server, job),
  });
  // The dialog has asked before naming a file that exists, and the server never replaces the source.
  if (target) await write(server, job, target, true);
}

/** What a code action does: it asks nothing, so it overwrites nothing. */
export async function exportBeside(server: Server, place: Place, format: string): Promise<void> {
  const language = await server.language(documentOf(place.uri)?.languageId ?? "");
  const exporter = language?.exporters.find((it) => it.format === format);
  const folder = folderOf(place.uri);
  if (!exporter || !folder) return;
  const job = { exporter, source: place.uri, cursor: place.cursor, folder };
  await write(server, job, await suggestedTarget(server, job), false);
}

interface Job {
  exporter: Exporter;
  source: vscode.Uri;
  cursor?: vscode.Position;
  scene?: boolean;
  folder: vscode.Uri;
}

function argumentsOf({ exporter: { format, solution }, cursor }: Job) {
  return { position: cursor && toPosition(cursor), format, solution };
}

async function suggestedTarget(server: Server, job: Job): Promise<vscode.Uri> {
  const textDocument = { uri: job.source.toString() };
  const name = await server.request(exportNameRequest, { textDocument, ...argumentsOf(job) });
  return vscode.Uri.joinPath(job.folder, name);
}

async function write(server: Server, job: Job, target: vscode.Uri, force: boolean): Promise<void> {
  const answer = await server.execute("puzzleLsp.export", {
    uri: job.source.toString(),
    ...argumentsOf(job),
    target: target.toString(),
    scene: job.scene,
    force,
    quiet: true,
  });
  void reportExport(answer, job.exporter, target);
}

function folderOf(source: vscode.Uri): vscode.Uri | undefined {
  if (isFile(source)) return vscode.Uri.joinPath(source, "..");
  return vscode.workspace.workspaceFolders?.[0]?.uri;
}
