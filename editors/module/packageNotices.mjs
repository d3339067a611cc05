/** The licences of the packages in a bundle, which ask to travel with their code. */

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * @param {string} root
 * @param {string[]} sources The paths of the bundled files, from `root`.
 * @returns {string}
 */
export function noticesOf(root, sources) {
  const folders = sources.flatMap((path) => path.match(/.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
  /** @type {Map<string, string[]>} */
  const namesByLicence = new Map();
  for (const folder of new Set(folders)) {
    const file = readdirSync(join(root, folder)).find((name) => /^licen[cs]e/i.test(name));
    if (!file) throw new Error(`${folder} has no licence`);
    const licence = readFileSync(join(root, folder, file), "utf8").trim();
    const name = folder.replace(/.*node_modules\//, "");
    namesByLicence.set(licence, [...(namesByLicence.get(licence) ?? []), name]);
  }
  return [...namesByLicence]
    .map(([licence, names]) => `${names.join(", ")}\n\n${licence}`)
    .join("\n\n");
}
