// Prints the licences of all that a server is linked from: node crateNotices.mjs [TARGET]
// Without TARGET, it is this machine's server.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * @typedef {object} Crate
 * @property {string} name
 * @property {string} version
 * @property {string | null} license
 * @property {string[]} authors
 * @property {string} manifest_path
 */

const clone = fileURLToPath(new URL("../..", import.meta.url));
const target =
  process.argv[2] ?? execFileSync("rustc", ["--print", "host-tuple"]).toString().trim();

/** @param {string} command */
function cargo(command) {
  const words = [...command.split(" "), "--locked"];
  if (target.startsWith("wasm")) words.push("--no-default-features");
  return execFileSync("cargo", words, { cwd: clone, encoding: "utf8", maxBuffer: Infinity });
}

/** @param {string} holders */
function mitLicence(holders) {
  const ours = readFileSync(join(clone, "LICENSE"), "utf8").trim();
  return ours.replace(/^Copyright .*$/m, () => `Copyright (c) ${holders}`);
}

/**
 * Where a crate offers a choice, the MIT licence is the one that is taken.
 * @param {Crate} crate
 */
function licenceOf({ name, license, authors, manifest_path }) {
  const folder = dirname(manifest_path);
  let files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying)/i.test(file));
  const isChoice = !license?.includes("AND");
  if (isChoice && files.some((file) => /mit/i.test(file))) {
    files = files.filter((file) => /mit/i.test(file));
  }
  if (files.length > 0) {
    return files.map((file) => readFileSync(join(folder, file), "utf8").trim()).join("\n\n");
  }
  // Some crates name their licence, and leave its text out of the package.
  if (isChoice && license?.includes("MIT")) {
    return mitLicence(authors.join(", ") || `The ${name} authors`);
  }
  throw new Error(`${name} has no text for its licence, ${license}`);
}

const tree = cargo(`tree --target ${target} --edges normal,no-proc-macro --prefix none`);
const linked = new Set(tree.match(/^\S+ v\S+/gm));
/** @type {Crate[]} */
const crates = JSON.parse(
  cargo(`metadata --format-version 1 --filter-platform ${target}`),
).packages;
const namesByLicence = new Map([
  [mitLicence("The Rust Project Contributors"), ["The Rust standard library"]],
]);
for (const crate of crates) {
  if (!linked.has(`${crate.name} v${crate.version}`)) continue;
  const licence = licenceOf(crate);
  namesByLicence.set(licence, [...(namesByLicence.get(licence) ?? []), crate.name]);
}
for (const [licence, names] of namesByLicence) console.log(`${names.join(", ")}\n\n${licence}\n`);
