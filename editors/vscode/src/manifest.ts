/** What package.json lists, which is all that the extension knows of any one puzzle. */

import manifest from "../package.json";

export const LANGUAGES = manifest.contributes.languages.map(({ id }) => id);

export const COMMANDS = manifest.contributes.commands.map(({ command }) => command);
