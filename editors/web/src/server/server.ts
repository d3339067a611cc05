/** The server, once it has started. */

import { webThread } from "puzzle-lsp-module";
import { transportsOf } from "puzzle-lsp-module/transports";
import { isPlayable, type Language } from "puzzle-lsp-views/hosting/catalog";
import type { PuzzleServer } from "puzzle-lsp-views/hosting/workspace";
import type { Answer, SentPreview } from "puzzle-lsp-views/protocol";
import { createMessageConnection, type MessageConnection } from "vscode-jsonrpc/browser";
import type {
  InitializeParams,
  InitializeResult,
  ServerCapabilities,
} from "vscode-languageserver-protocol";
import { showMessages } from "./messages";

const INITIALIZE: InitializeParams = {
  processId: null,
  rootUri: null,
  initializationOptions: { preview: { overflow: "newlines" } },
  capabilities: {
    workspace: {
      applyEdit: true,
      workspaceEdit: { documentChanges: true },
      inlayHint: { refreshSupport: true },
    },
    textDocument: {
      hover: { contentFormat: ["markdown"] },
      codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: [] } } },
    },
    experimental: { puzzleLspTokens: true },
    window: { workDoneProgress: true, showDocument: { support: true } },
  },
};

export class Server implements PuzzleServer {
  /** One that can be played comes first. */
  readonly languages: Language[];

  static async start(module: Promise<WebAssembly.Module>): Promise<Server> {
    const connection = await connect(module);
    showMessages(connection);
    connection.listen();
    const { capabilities } = await connection.sendRequest<InitializeResult>(
      "initialize",
      INITIALIZE,
    );
    await connection.sendNotification("initialized", {});
    return new Server(connection, capabilities);
  }

  private constructor(
    readonly connection: MessageConnection,
    readonly capabilities: ServerCapabilities,
  ) {
    const languages: Language[] = capabilities.experimental.puzzleLsp.languages;
    this.languages = languages.toSorted((a, b) => Number(isPlayable(b)) - Number(isPlayable(a)));
  }

  get playable(): Language | undefined {
    return this.languages.find(isPlayable);
  }

  get languageNames(): string[] {
    return this.languages.map(({ name }) => name);
  }

  find(name: string): Language | undefined {
    return this.languages.find((language) => language.name === name);
  }

  request<Result>(name: string, params: object): Promise<Result> {
    return this.connection.sendRequest(`puzzleLsp/${name}`, params);
  }

  execute(command: string, argument: unknown): Promise<Answer> {
    return this.connection.sendRequest("workspace/executeCommand", {
      command,
      arguments: [argument],
    });
  }

  /** Each puzzle's preview, with its picture. */
  async *previews(uri: string): AsyncGenerator<SentPreview> {
    for (let index = 0; ; index++) {
      const preview = await this.preview({ textDocument: { uri }, index, scene: true, svg: true });
      if (!preview) return;
      yield preview;
    }
  }

  preview: PuzzleServer["preview"] = (params) => this.request("preview", params);
  cell: PuzzleServer["cell"] = (params) => this.request("cell", params);
  describe: PuzzleServer["describe"] = (params) => this.request("describe", params);
  set: PuzzleServer["set"] = (argument) => this.execute("puzzleLsp.set", argument);
  run: PuzzleServer["run"] = (argument) => this.execute("puzzleLsp.run", argument);
  language: PuzzleServer["language"] = async (name) => this.find(name);
}

async function connect(module: Promise<WebAssembly.Module>): Promise<MessageConnection> {
  const script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  // The server's worker and its first job's start while the module is compiled.
  const early = [new Worker(script), new Worker(script)];
  const spawn = () => webThread(early.shift() ?? new Worker(script));
  const { reader, writer } = transportsOf({ module: await module, spawn });
  return createMessageConnection(reader, writer);
}
