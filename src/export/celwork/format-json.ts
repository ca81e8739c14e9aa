// JSON for people and their diffs. `JSON.stringify` and the formatters built on it would turn -0 into 0, and
// give each number of a long list its own line.

const LINE_WIDTH = 120;
const INDENT = "  ";
/** A fixed count, so that changing one number changes one line. */
const NUMBERS_PER_LINE = 10;

/** What is short stays on one line, but each of several clips, layers or frames starts its own. */
export function formatJson(value: object): string {
  return `${formatBlock(value, "")}\n`;
}

function formatBlock(value: object, indent: string): string {
  const inner = indent + INDENT;
  const lines = isListOf(value, "number")
    ? rowsOf(value)
    : membersOf(value).map(([label, member]) => label + formatMember(member, inner, label));
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  return `${open}\n${inner}${lines.join(`,\n${inner}`)}\n${indent}${close}`;
}

/** A value that follows `label` on a line that starts with `indent`. */
export function formatMember(value: unknown, indent: string, label: string): string {
  if (!hasMembers(value)) {
    return formatSimple(value);
  }
  // The top level's tables are where entries come and go.
  const isTable = indent === INDENT && !isListOf(value, "number");
  const room = LINE_WIDTH - indent.length - label.length - ",".length;
  return (isTable ? undefined : formatLine(value, room)) ?? formatBlock(value, indent);
}

/** Undefined if the value needs more than one line, or more than `room` characters. */
function formatLine(value: unknown, room: number): string | undefined {
  if (!hasMembers(value)) {
    const text = formatSimple(value);
    return text.length <= room ? text : undefined;
  }
  if (Array.isArray(value) && value.length > 1 && isListOf(value, "object")) {
    return undefined;
  }
  const [open, close] = Array.isArray(value) ? ["[", "]"] : ["{ ", " }"];
  let line = "";
  for (const [label, member] of membersOf(value)) {
    line += (line === "" ? open : ", ") + label;
    const text = formatLine(member, room - line.length - close.length);
    if (text === undefined) {
      return undefined;
    }
    line += text;
  }
  return line + close;
}

function formatSimple(value: unknown): string {
  return Object.is(value, -0) ? "-0" : JSON.stringify(value);
}

function rowsOf(numbers: object): string[] {
  const texts = Object.values(numbers).map(formatSimple);
  return Array.from({ length: Math.ceil(texts.length / NUMBERS_PER_LINE) }, (_, row) =>
    texts.slice(row * NUMBERS_PER_LINE, (row + 1) * NUMBERS_PER_LINE).join(", "),
  );
}

/** Each member, with the text that goes before it. */
function membersOf(value: object): [label: string, member: unknown][] {
  return Array.isArray(value)
    ? value.map((member) => ["", member])
    : Object.entries(value).map(([key, member]) => [`${JSON.stringify(key)}: `, member]);
}

function hasMembers(value: unknown): value is object {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

function isListOf(value: object, type: "number" | "object"): boolean {
  const isOfType = (member: unknown): boolean => typeof member === type && !Array.isArray(member);
  return Array.isArray(value) && value.every(isOfType);
}
