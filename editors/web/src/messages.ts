/** What the server tells the user: its messages, and the progress of a long action. */

import type {
  LogMessageParams,
  ShowMessageParams,
  WorkDoneProgressBegin,
  WorkDoneProgressEnd,
} from "vscode-languageserver-protocol";
import type { Connection } from "./connection";
import { tell } from "./toast";

const WARNING = 2;

interface Progress {
  token: string;
  value: WorkDoneProgressBegin | WorkDoneProgressEnd;
}

export function showMessages(connection: Connection): void {
  const running = new Map<string, () => void>();
  connection.on("window/logMessage", ({ message }: LogMessageParams) => console.info(message));
  connection.on("window/showMessage", ({ type, message }: ShowMessageParams) => {
    tell(message, { isWarning: type <= WARNING });
  });
  connection.on("$/progress", ({ token, value }: Progress) => {
    if (value.kind === "begin" && value.cancellable) {
      const take = () => connection.notify("window/workDoneProgress/cancel", { token });
      running.set(token, tell(`${value.title}…`, { offer: { label: "Stop", take } }));
    } else if (value.kind === "end") {
      running.get(token)?.();
      running.delete(token);
    }
  });
}
