/** Prints the licences of the crates in the module, which ask to travel with their code. */

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

const TARGET = "wasm32-unknown-unknown";

interface Crate {
  name: string;
  version: string;
  license: string | null;
  authors: string[];
  manifest_path: string;
}

function cargo(command: string): string {
  const words = [...command.split(" "), "--locked", "--no-default-features"];
  return execFileSync("cargo", words, { encoding: "utf8", maxBuffer: Infinity });
}

/** Where a crate offers a choice, the MIT licence is the one that is taken. */
function licenceOf({ license, authors, manifest_path }: Crate): string {
  const folder = dirname(manifest_path);
  let names = readdirSync(folder).filter((name) => /^(licen[cs]e|copying)/i.test(name));
  if (!license?.includes("AND") && names.some((name) => /mit/i.test(name))) {
    names = names.filter((name) => /mit/i.test(name));
  }
  const texts = names.map((name) => readFileSync(join(folder, name), "utf8").trim());
  return texts.join("\n\n") || `${license}. ${authors.join(", ")}`;
}

const tree = cargo(`tree --target ${TARGET} --edges normal,no-proc-macro --prefix none`);
const linked = new Set(tree.match(/^\S+ v\S+/gm));
const crates: Crate[] = JSON.parse(
  cargo(`metadata --format-version 1 --filter-platform ${TARGET}`),
).packages;
const namesByLicence = new Map<string, string[]>();
for (const crate of crates) {
  if (!linked.has(`${crate.name} v${crate.version}`)) continue;
  const licence = licenceOf(crate);
  namesByLicence.set(licence, [...(namesByLicence.get(licence) ?? []), crate.name]);
}
for (const [licence, names] of namesByLicence) console.log(`${names.join(", ")}\n\n${licence}\n`);
