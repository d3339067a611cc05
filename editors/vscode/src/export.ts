import {
  type Exporter,
  exportersOf,
  howToLoad,
  type Language,
} from "puzzle-lsp-views/hosting/catalog";
import { fileNameOf, type Position, type Selection } from "puzzle-lsp-views/hosting/workspace";
import * as vscode from "vscode";
import { MessageType } from "vscode-languageclient";
import { isFile } from "./documents";
import { asPlainText, showMessage } from "./messages";
import { pick } from "./pick";
import { exportNameRequest } from "./protocol";
import type { Server } from "./server";

/** Which of a file's puzzles to export, and from which side. */
type Part = Partial<Selection> & { position?: Position };

export class Exports {
  /** `home` is suggested for a text that is in no file, in a window with no folder. */
  constructor(
    private readonly server: Server,
    private readonly home: vscode.Uri,
  ) {}

  /** Asks for a format, and then for a file. */
  async choose(source: string, language: Language | undefined, part: Part): Promise<void> {
    const exporters = language
      ? exportersOf(language, false)
      : (await this.server.languages()).flatMap((it) => exportersOf(it, true));
    const items = exporters.map((exporter) => ({
      exporter,
      label: exporter.title,
      description: exporter.description ?? undefined,
    }));
    const choice = items.length > 0 && (await pick("Export As", items));
    if (choice) await this.saveAs(source, choice.exporter, part);
  }

  async saveAs(source: string, exporter: Exporter, part: Part): Promise<void> {
    const target = await vscode.window.showSaveDialog({
      title: `Export ${exporter.title}`,
      saveLabel: "Export",
      defaultUri: await this.suggest(source, exporter, part),
    });
    // The dialog has asked before naming a file that exists, and the server never replaces the source.
    if (target) await this.write(source, exporter, { ...part, force: true }, target);
  }

  /** What a code action does: it asks nothing, so it overwrites nothing. */
  async writeBeside(source: string, exporter: Exporter, part: Part): Promise<void> {
    await this.write(source, exporter, part, await this.suggest(source, exporter, part));
  }

  private async suggest(source: string, exporter: Exporter, part: Part): Promise<vscode.Uri> {
    const { format, solution } = exporter;
    const params = { ...part, textDocument: { uri: source }, format, solution };
    const name = await this.server.request(exportNameRequest, params);
    const uri = vscode.Uri.parse(source);
    if (isFile(uri)) return vscode.Uri.joinPath(uri, "..", name);
    return vscode.Uri.joinPath(vscode.workspace.workspaceFolders?.[0]?.uri ?? this.home, name);
  }

  private async write(
    source: string,
    exporter: Exporter,
    options: Part & { force?: true },
    target: vscode.Uri,
  ): Promise<void> {
    const { ok, message } = await this.server.execute("puzzleLsp.export", {
      ...options,
      uri: source,
      format: exporter.format,
      solution: exporter.solution,
      target: target.toString(),
      quiet: true,
    });
    if (ok)
      void offerToReveal(target, `${message} ${howToLoad(exporter, fileNameOf(`${target}`))}`);
    else void showMessage({ type: MessageType.Warning, message: message ?? "" });
  }
}

async function offerToReveal(file: vscode.Uri, message: string): Promise<void> {
  if (!(await vscode.window.showInformationMessage(asPlainText(message), "Reveal"))) return;
  // The system's file manager, from which the file can be dragged to a game, sees only this machine.
  const { uiKind, remoteName } = vscode.env;
  const isLocal = file.scheme === "file" && uiKind === vscode.UIKind.Desktop && !remoteName;
  await vscode.commands.executeCommand(isLocal ? "revealFileInOS" : "revealInExplorer", file);
}
