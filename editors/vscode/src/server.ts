import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import * as vscode from "vscode";
import {
  CloseAction,
  ErrorAction,
  ExecuteCommandRequest,
  LanguageClient,
  type LanguageClientOptions,
  type Middleware,
  type RequestParam,
  type RequestType,
  RevealOutputChannelOn,
  ShowMessageNotification,
  type StaticFeature,
} from "vscode-languageclient/node";
import { onFirstPuzzle } from "./discovery";
import { findServer, PATH_SETTING, WORKING_FOLDER } from "./executable";
import { LANGUAGES } from "./languages";
import { reasonOf, showMessage } from "./messages";
import type { Answer, Commands, Language } from "./protocol";

const NOT_RUNNING = 'The server is not running. Try "Puzzle: Restart Server".';

/** Tells the server that a click on an inlay hint can run a command. */
const INLAY_COMMANDS: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { puzzleLspInlayCommands: true };
  },
  initialize() {},
  getState: () => ({ kind: "static" }),
  clear() {},
};

/** The language server's life: it starts with the first puzzle, and says what to do if it dies. */
export class Server {
  private readonly log = vscode.window.createOutputChannel("Puzzle LSP", { log: true });
  private readonly changed = new vscode.EventEmitter<void>();
  private readonly subscriptions: vscode.Disposable;
  private started: Promise<LanguageClient | undefined> | undefined;

  /** The server may now answer differently about text that has not changed. */
  readonly onDidChange = this.changed.event;
  /** Where other parts of the extension step between VS Code and the server. */
  readonly middleware: Middleware = {};

  constructor(private readonly extension: vscode.Uri) {
    this.subscriptions = vscode.Disposable.from(
      this.log,
      this.changed,
      vscode.commands.registerCommand("puzzleLsp.restartServer", () => this.restart()),
      vscode.commands.registerCommand("puzzleLsp.showLog", () => this.log.show()),
      vscode.workspace.onDidChangeConfiguration((change) => {
        if (this.started && change.affectsConfiguration(PATH_SETTING)) void this.restart();
      }),
      vscode.workspace.onDidGrantWorkspaceTrust(() => this.started && this.restart()),
      onFirstPuzzle(() => void this.client()),
    );
  }

  /** The running client. When there is none, the user has been told why. */
  async client(): Promise<LanguageClient | undefined> {
    this.started ??= this.start();
    const client = await this.started;
    return client?.isRunning() ? client : undefined;
  }

  announceChange(): void {
    this.changed.fire();
  }

  /** Throws if the server is not running. */
  async request<P, R>(type: RequestType<P, R, void>, params: RequestParam<P>): Promise<R> {
    const client = await this.client();
    if (!client) throw new Error(NOT_RUNNING);
    return client.sendRequest(type, params);
  }

  async execute<C extends keyof Commands>(command: C, argument: Commands[C]): Promise<Answer> {
    const client = await this.clientForCommand();
    const params = { command, arguments: [argument] };
    return (
      client?.sendRequest(ExecuteCommandRequest.type, params) ?? { ok: false, message: NOT_RUNNING }
    );
  }

  /** The server's catalog, which is empty if it cannot be started. */
  async languages(): Promise<Language[]> {
    const client = await this.clientForCommand();
    return client?.initializeResult?.capabilities.experimental?.puzzleLsp?.languages ?? [];
  }

  async language(name: string): Promise<Language | undefined> {
    return (await this.languages()).find((language) => language.name === name);
  }

  async dispose(): Promise<void> {
    await this.stop(this.started);
    this.subscriptions.dispose();
  }

  /** A command is a good moment to try again, and to repeat the advice if that fails. */
  private async clientForCommand(): Promise<LanguageClient | undefined> {
    const hasTried = this.started !== undefined;
    return (await this.client()) ?? (hasTried ? this.restart() : undefined);
  }

  private restart(): Promise<LanguageClient | undefined> {
    this.started = this.stop(this.started).then(() => this.start());
    return this.client();
  }

  private async stop(started: typeof this.started): Promise<void> {
    try {
      await (await started)?.dispose();
    } catch (error) {
      this.log.warn(`The server did not stop in good order: ${error}`);
    }
  }

  private async start(): Promise<LanguageClient | undefined> {
    try {
      const command = await findServer(this.extension);
      this.log.info(`Starting ${command}`);
      const executable = { command, args: ["--stdio"], options: { cwd: WORKING_FOLDER } };
      const client = new LanguageClient("puzzleLsp", "Puzzle LSP", executable, this.options());
      client.registerFeature(INLAY_COMMANDS);
      await client.start();
      // Replaces the handler that `start` has installed.
      client.onNotification(ShowMessageNotification.type, showMessage);
      this.changed.fire();
      return client;
    } catch (error) {
      void this.reportFailedStart(reasonOf(error));
      return undefined;
    }
  }

  private options(): LanguageClientOptions {
    // The server logs to standard error, and the client would call each line there an error.
    const toLog = (input: Readable) =>
      createInterface({ input }).on("line", (line) => this.log.info(line));
    return {
      stdioOptions: { stdout: toLog, stderr: toLog },
      documentSelector: LANGUAGES.map((language) => ({ language })),
      // Known from the first request, so that play mode never flashes a solution.
      initializationOptions: () => vscode.workspace.getConfiguration().get("puzzleLsp"),
      synchronize: { configurationSection: "puzzleLsp" },
      outputChannel: this.log,
      revealOutputChannelOn: RevealOutputChannelOn.Never,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => {
          void this.reportCrash();
          this.changed.fire();
          return { action: CloseAction.DoNotRestart, handled: true };
        },
      },
      middleware: this.middleware,
    };
  }

  private async reportFailedStart(advice: string): Promise<void> {
    this.log.error(advice);
    const choice = await vscode.window.showErrorMessage(advice, "Open Settings", "Try Again");
    if (choice === "Try Again") await this.restart();
    if (choice === "Open Settings") {
      await vscode.commands.executeCommand("workbench.action.openSettings", PATH_SETTING);
    }
  }

  private async reportCrash(): Promise<void> {
    const choice = await vscode.window.showErrorMessage(
      "The puzzle-lsp server stopped unexpectedly. Restart it to carry on; its log may say why.",
      "Restart Server",
      "Show Log",
    );
    if (choice === "Restart Server") await this.restart();
    if (choice === "Show Log") this.log.show();
  }
}
