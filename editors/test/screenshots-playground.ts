import { join } from "node:path";
import { launchChromium } from "./support/chromium.ts";
import { DESKTOP, linkTo, PHONE, Playground } from "./support/playground.ts";

const BOARD = `// A puzzle for you
..3#..
23...2
....7.
...6..
3..5..
..4...
`;

export async function photographPlayground(images: string): Promise<void> {
  const browser = await launchChromium();
  const desktop = await Playground.start(browser, {
    ...DESKTOP,
    viewport: { width: 1000, height: 600 },
  });
  await desktop.open();
  await desktop.says(".lens", /one solution ·/);
  await desktop.says("#status", /one solution ·/);
  await desktop.page.screenshot({ path: join(images, "playground.png") });
  const phone = await Playground.start(browser, { ...PHONE, colorScheme: "dark" });
  await phone.openGame(linkTo("play", BOARD));
  await phone.says("#grade", "Easy");
  await phone.page.screenshot({ path: join(images, "phone.png") });
  await browser.close();
}
