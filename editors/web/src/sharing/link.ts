/** A puzzle in an address: `#play=TEXT` or `#LANGUAGE=TEXT`, with the text percent-encoded. */

import { anyOf } from "../ui/words";

/** Browsers take 2 million characters at most. */
export const MAX_LINK = 1_000_000;
export const PLAY = "play";

export interface Link {
  /** `PLAY`, or a language to edit. */
  kind: string;
  text: string;
}

export function addressWith(fragment: string): string {
  return location.href.replace(/#.*/s, "") + fragment;
}

export function fragmentOf({ kind, text }: Link): string {
  // Chat programs end a link at a bracket or a final stop, and read `*` and `_` as emphasis.
  const encode = (symbol: string) => `%${symbol.charCodeAt(0).toString(16).toUpperCase()}`;
  const wellFormed = new TextDecoder().decode(new TextEncoder().encode(text));
  return `#${kind}=${encodeURIComponent(wellFormed).replace(/[!'()*_~]|\.$/g, encode)}`;
}

/** Throws a sentence if there is no puzzle in it. */
export function linkIn(fragment: string, languages: string[]): Link {
  const [, kind = "", encoded = ""] = /^#(\w+)=(.*)$/s.exec(fragment) ?? [];
  const kinds = [PLAY, ...languages];
  if (!kinds.includes(kind)) {
    const starts = anyOf(kinds.map((it) => `#${it}=`));
    throw new Error(`This link holds no puzzle: one starts with ${starts}.`);
  }
  let text: string;
  try {
    text = decodeURIComponent(encoded).replace(/\r\n?/g, "\n");
  } catch {
    throw new Error("This link is damaged, and may have been cut short. Ask for it again.");
  }
  if (!text.trim())
    throw new Error("This link holds no puzzle: it ends where the text should start.");
  return { kind, text };
}
