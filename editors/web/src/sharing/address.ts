/** Keeps the shown puzzle in the page's address, so that the browser's own Share works. */

import { isStanding, isUnchanged, type PuzzleFile } from "../files/file";
import { addressWith, fragmentOf, MAX_LINK } from "./link";
import type { Links } from "./links";

/** Safari allows only about three changes of the address a second. */
const DELAY_MS = 400;

/** The browser keeps this with an address that we wrote, over a reload. */
interface State {
  file: string;
  fragment: string;
}

/** The id of the file that this fragment was written for. A link from outside has none. */
export function ownFileOf(fragment: string): string {
  const state: State | null = history.state;
  return state?.fragment === fragment ? state.file : "";
}

export class Address {
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly links: Links) {}

  show(file: PuzzleFile): void {
    write({ file: file.id, fragment: "" });
    this.update(file, 0);
  }

  update(file: PuzzleFile, delay = DELAY_MS): void {
    clearTimeout(this.timer);
    const timer = setTimeout(async () => {
      const fragment = await this.fragmentFor(file);
      // A link that has been followed meanwhile is not ours to replace.
      if (timer === this.timer && ownFileOf(location.hash)) write({ file: file.id, fragment });
    }, delay);
    this.timer = timer;
  }

  private async fragmentFor(file: PuzzleFile): Promise<string> {
    const isExample = isStanding(file) && isUnchanged(file);
    if (isExample || file.isBinary || !file.content.trim()) return "";
    const fragment = fragmentOf(await this.links.linkTo(file, this.links.usualPurpose(file)));
    return fragment.length <= MAX_LINK ? fragment : "";
  }
}

function write(state: State): void {
  history.replaceState(state, "", addressWith(state.fragment));
}
