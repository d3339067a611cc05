/** Firefox, and WebKitGTK in place of Safari, each behind its WebDriver. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { Builder, type WebDriver } from "selenium-webdriver";
import { eventually } from "./eventually.ts";
import { TOOLS } from "./sandbox.ts";

export interface Driven {
  driver: WebDriver;
  stop(): Promise<void>;
}

export function startFirefox(): Promise<Driven> {
  const binary = join(TOOLS, "firefox/bin/FirefoxApp/firefox");
  return drive(join(TOOLS, "firefox/bin/geckodriver"), {
    browserName: "firefox",
    "moz:firefoxOptions": { binary, args: ["-headless"] },
  });
}

export async function startWebKit(): Promise<Driven> {
  const binary = execFileSync("sh", ["-c", "echo /usr/lib/*/webkit2gtk-4.1/MiniBrowser"]);
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x900x24"]);
  const [display] = await once(screen.stdout, "data");
  const capabilities = {
    browserName: "MiniBrowser",
    "webkitgtk:browserOptions": { binary: `${binary}`.trim(), args: ["--automation"] },
  };
  return drive("WebKitWebDriver", capabilities, { DISPLAY: `:${display}`.trim() }, () =>
    screen.kill(),
  );
}

async function drive(
  program: string,
  capabilities: object,
  environment: NodeJS.ProcessEnv = {},
  cleanUp?: () => void,
): Promise<Driven> {
  const port = await freePort();
  const env = { ...process.env, ...environment };
  const service = spawn(program, [`--port=${port}`], { env, stdio: "ignore" });
  const end = () => {
    service.kill();
    cleanUp?.();
  };
  try {
    const address = `http://127.0.0.1:${port}`;
    await eventually(() => fetch(`${address}/status`));
    const driver = await new Builder().usingServer(address).withCapabilities(capabilities).build();
    return { driver, stop: () => driver.quit().finally(end) };
  } catch (error) {
    end();
    throw error;
  }
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
