/** What the server tells the user: its messages, and the progress of a long action. */

import type { MessageConnection } from "vscode-jsonrpc";
import type {
  LogMessageParams,
  ShowMessageParams,
  WorkDoneProgressBegin,
  WorkDoneProgressEnd,
} from "vscode-languageserver-protocol";
import { tell } from "../ui/toast";

const WARNING = 2;

interface Progress {
  token: string | number;
  value: WorkDoneProgressBegin | WorkDoneProgressEnd;
}

export function showMessages(connection: MessageConnection): void {
  const running = new Map<Progress["token"], () => void>();
  connection.onNotification("window/logMessage", ({ message }: LogMessageParams) =>
    console.info(message),
  );
  connection.onNotification("window/showMessage", ({ type, message }: ShowMessageParams) => {
    tell(message, { isWarning: type <= WARNING });
  });
  connection.onRequest("window/workDoneProgress/create", () => null);
  connection.onUnhandledProgress(({ token, value }: Progress) => {
    if (value.kind === "begin" && value.cancellable) {
      const take = () => connection.sendNotification("window/workDoneProgress/cancel", { token });
      running.set(
        token,
        tell(`${value.title}…`, { isLasting: true, offer: { label: "Stop", take } }),
      );
    } else if (value.kind === "end") {
      running.get(token)?.();
      running.delete(token);
    }
  });
}
