export const NOTICE = "<!-- Written from the source by `npm run check:docs -- --write`. Do not edit it. -->";

/** A code span, which may hold backticks. */
export function code(text: string): string {
  return text.includes("`") ? `\`\` ${text} \`\`` : `\`${text}\``;
}

/** Nothing, if there are no rows. */
export function table(heads: readonly string[], rows: readonly (readonly string[])[]): string {
  const cell = (text: string): string => text.replaceAll("|", "\\|").replace(/\s*\n\s*/g, " ");
  const lines = [heads, ...rows].map((cells) => `| ${cells.map(cell).join(" | ")} |`);
  return rows.length === 0 ? "" : lines.toSpliced(1, 0, `|${"---|".repeat(heads.length)}`).join("\n");
}

/** Leaves out the empty ones. */
export function paragraphs(...parts: readonly string[]): string {
  return parts.filter((part) => part !== "").join("\n\n");
}
