/** A post that quotes a puzzle, whose first row is on line 5 and starts in column 3. */
export function post(rows: string[], language = "ohno"): string[] {
  const fence = [`\`\`\`${language}`, ...rows, "```"];
  return ["# A post", "", "Try  this one:", ...fence.map((line) => `> ${line}`), "", "Good luck."];
}
