/** A booklet, printed on Letter, which is the shorter paper. */

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, it } from "node:test";
import { pathToFileURL } from "node:url";
import { launchChromium } from "./support/chromium.ts";
import { Sandbox, SERVER } from "./support/sandbox.ts";
import { startFirefox } from "./support/webdriver.ts";

const sandbox = new Sandbox();
after(() => sandbox.remove());

async function printInFirefox(address: string): Promise<Buffer> {
  const { driver, stop } = await startFirefox();
  await driver.get(address);
  // Selenium's types demand every option, and leave out the result.
  const pdf = Reflect.apply(driver.printPage, driver, []) as Promise<string>;
  return Buffer.from(await pdf.finally(stop), "base64");
}

async function printInChromium(address: string): Promise<Buffer> {
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.goto(address);
  return page.pdf().finally(() => browser.close());
}

const boards = [4, 9, 9, 5, 14, 9, 9, 9, 6, 25, 9, 9, 9, 9].map((size, index) => {
  const title = "A Rather Long Title ".repeat(index % 6);
  const generate = ["generate", `--size=${size}`, "--difficulty=easy", "--seed=1"];
  return `// ${title}\n${sandbox.run(SERVER, generate)}`;
});
sandbox.run(SERVER, ["convert", "-", "book.html", "--lang=ohno"], boards.join("===\n"));

for (const [name, print] of Object.entries({
  Firefox: printInFirefox,
  Chromium: printInChromium,
})) {
  it(`each page of a booklet fills one sheet and has its number in ${name}`, async () => {
    const pdf = sandbox.path(`${name}.pdf`);
    writeFileSync(pdf, await print(pathToFileURL(sandbox.path("book.html")).href));
    const sheets = sandbox.run("pdftotext", ["-layout", pdf, "-"]).split("\f").slice(0, -1);
    const pages = sandbox.read("book.html").match(/<section/g) ?? [];
    assert.ok(pages.length > 5);
    assert.deepEqual(
      sheets.map((sheet) => sheet.trim().split("\n").at(-1)?.trim()),
      pages.map((_, index) => `${index + 1}`),
    );
  });
}
