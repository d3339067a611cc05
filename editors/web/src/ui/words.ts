/** As in "a, b or c". */
export function anyOf(words: string[]): string {
  return new Intl.ListFormat("en-GB", { type: "disjunction" }).format(words);
}

/** The key that shortcuts are made with. */
export const MODIFIER = /^(Mac|iP)/.test(navigator.platform) ? "Cmd" : "Ctrl";
