"""The least LSP client that can time a server."""

import json
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

Message = dict[str, Any]


class Server:
    def __init__(self, command: list[str], root: Path | None = None) -> None:
        start = time.perf_counter()
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
        self.last_id = self.version = 0
        refresh = {"inlayHint": {"refreshSupport": True}}
        capabilities = {
            "window": {"workDoneProgress": True},
            "workspace": {**refresh, "applyEdit": True},
            "textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}},
        }
        self.request(
            "initialize", {"capabilities": capabilities, "rootUri": root and root.as_uri()}
        )
        self.start_up = time.perf_counter() - start
        self.notify("initialized", {})

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()

    def send(self, message: Message) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def until(self, is_wanted: Callable[[Message], bool]) -> Message:
        assert self.process.stdout
        while True:
            length = int(self.process.stdout.readline().split(b":")[1])
            while self.process.stdout.readline().strip():
                pass
            message: Message = json.loads(self.process.stdout.read(length))
            if "id" in message and "method" in message:
                is_edit = message["method"] == "workspace/applyEdit"
                self.send({"id": message["id"], "result": {"applied": True} if is_edit else None})
            elif is_wanted(message):
                return message

    def notify(self, method: str, params: Message) -> None:
        self.send({"method": method, "params": params})

    def request(self, method: str, params: Message) -> Any:
        self.last_id += 1
        self.send({"id": self.last_id, "method": method, "params": params})
        return self.until(lambda message: message.get("id") == self.last_id)["result"]

    def open(self, uri: str, language: str, text: str) -> None:
        self.version += 1
        document = {"uri": uri, "languageId": language, "version": self.version, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})
        self.diagnostics()

    def type(self, uri: str, line: int, column: int, character: str) -> None:
        """Overwrites one character."""
        self.version += 1
        start, end = ({"line": line, "character": at} for at in (column, column + 1))
        change = {"range": {"start": start, "end": end}, "text": character}
        document = {"uri": uri, "version": self.version}
        self.notify(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [change]}
        )

    def replace(self, uri: str, text: str) -> None:
        self.version += 1
        document = {"uri": uri, "version": self.version}
        self.notify(
            "textDocument/didChange", {"textDocument": document, "contentChanges": [{"text": text}]}
        )

    def diagnostics(self) -> list[Message]:
        """The first that are published for the latest version."""
        found = self.until(lambda message: message.get("params", {}).get("version") == self.version)
        return list(found["params"]["diagnostics"])

    def mebibytes(self, field: str = "VmRSS") -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) / 1024
