import { execFileSync } from "node:child_process";
import { type Browser, chromium } from "playwright-core";
import { TIMEOUT_MS } from "./eventually.ts";

export function launchChromium({ webGl = true } = {}): Promise<Browser> {
  const graphics = webGl ? "--enable-unsafe-swiftshader" : "--disable-3d-apis";
  return chromium.launch({
    executablePath: execFileSync("sh", ["-c", "command -v chromium"]).toString().trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-lcd-text", graphics],
    timeout: TIMEOUT_MS,
  });
}
