/** Reads the files that are dropped on the page, or chosen. */

import { toBase64 } from "puzzle-lsp-module";
import { html, isTouched } from "puzzle-lsp-views/ui/dom";
import { anyOf } from "../ui/words";
import { newFile, type PuzzleFile } from "./file";

/** The server's own limit. */
const MAX_BYTES = 16 << 20;

/** Throws a sentence if it is no puzzle file. */
export async function readFile(file: File, languages: string[]): Promise<PuzzleFile> {
  const { name, size } = file;
  const language = name.split(".").at(-1)?.toLowerCase() ?? "";
  if (!languages.includes(language)) {
    const endings = anyOf(languages.map((it) => `.${it}`));
    throw new Error(`${name} was not opened, since its name does not end in ${endings}.`);
  }
  if (size > MAX_BYTES) throw new Error(`${name} was not opened, since it is larger than 16 MiB.`);
  let text = await readText(file, "utf-8");
  // The server reads these, or says what they are.
  if (text.startsWith("VOX ") || text.includes("\0")) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    return { ...newFile(name, language, toBase64(bytes)), isBinary: true };
  }
  if (text.includes("\ufffd")) text = await readText(file, "windows-1252");
  return newFile(name, language, text.replace(/\r\n?/g, "\n"));
}

/** A byte order mark overrules the encoding. */
function readText(file: File, encoding: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsText(file, encoding);
  });
}

export function chooseFiles(languages: string[], open: (files: File[]) => void): void {
  // A phone greys out every file whose extension it does not know.
  const accept = isTouched() ? "" : languages.map((it) => `.${it}`).join();
  const input = html("input", { id: "chooser", type: "file", multiple: "", accept, hidden: "" });
  input.onchange = () => open([...(input.files ?? [])]);
  // On iOS, an input that is not in the document may never report its choice.
  document.querySelector("#chooser")?.remove();
  document.body.append(input);
  input.click();
}

export function onDrop(open: (files: File[]) => void): void {
  // Before the text editor, which would paste the file into another.
  for (const type of ["dragover", "drop"] as const) {
    const take = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      event.stopPropagation();
      if (type === "drop") open([...event.dataTransfer.files]);
    };
    addEventListener(type, take, { capture: true });
  }
}
