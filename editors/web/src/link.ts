/** A puzzle in an address: `#ohno=TEXT`, with the text percent-encoded. */

import { gameLinesIn } from "puzzle-lsp-views/hosting/games";
import { isLanguage, newFile, type PuzzleFile } from "./files";

/** Browsers take 2 million characters at most. */
export const LONGEST_LINK = 1_000_000;

export function fragmentOf(language: string, text: string): string {
  // Chat programs end a link at a bracket or a final stop, and read `*` and `_` as emphasis.
  const encode = (symbol: string) => `%${symbol.charCodeAt(0).toString(16).toUpperCase()}`;
  const wellFormed = new TextDecoder().decode(new TextEncoder().encode(text));
  return `#${language}=${encodeURIComponent(wellFormed).replace(/[!'()*_~]|\.$/g, encode)}`;
}

/** Throws a sentence if there is no puzzle in it. */
export function fileIn(fragment: string): PuzzleFile {
  const [, language = "", encoded = ""] = /^#(\w+)=(.*)$/s.exec(fragment) ?? [];
  if (!isLanguage(language)) {
    throw new Error("This link holds no puzzle: one starts with #ohno=, #chest= or #vox=.");
  }
  let text: string;
  try {
    text = decodeURIComponent(encoded).replace(/\r\n?/g, "\n");
  } catch {
    throw new Error("This link is damaged, and may have been cut short. Ask for it again.");
  }
  if (!text.trim())
    throw new Error("This link holds no puzzle: it ends where the text should start.");
  return newFile(`${gameLinesIn(text).length > 0 ? "game" : "shared"}.${language}`, language, text);
}
