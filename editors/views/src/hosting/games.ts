/** The lines that make boards games. Only the server knows whether they are sound. */
export function gameLinesIn(text: string): RegExpExecArray[] {
  return [...text.matchAll(/\/\/\s*@game\b.*/g)];
}
