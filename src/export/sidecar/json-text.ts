import { getNodeValue, type Node } from "jsonc-parser";
import { formatMember } from "../celwork/format-json.js";
import { type Entry, isSame, memberOf, newEntry } from "./values.js";

const COMMENT = String.raw`\/\/[^\r\n]*|\/\*(?:(?!\*\/)[\s\S])*\*\/`;
const COMMENT_OR_COMMA = new RegExp(`(${COMMENT})|,`, "g");
/** What is left of a line. */
const LINE_END = new RegExp(String.raw`^(?:[ \t]|${COMMENT})*(?=\r?\n)`);
const LINE_WIDTH = 120;

/** A member of an object or a list, with the space and the comments before it, and those after it on its line. */
interface Member {
  readonly lead: string;
  /** Undefined for one that was removed, whose comments stay. */
  readonly text: string | undefined;
  readonly trail: string;
}

/** JSON with comments, to change as plain values. What is not changed keeps its text, and its place. */
export class JsonText {
  readonly json: Entry;
  /** Where each object and list of `json` was read from, so that one which is moved or renamed is known again. */
  private readonly nodes = new WeakMap<object, Node>();
  private readonly newline: string;
  private readonly indent: string;

  constructor(
    private readonly text: string,
    private readonly tree: Node,
  ) {
    this.json = this.read(tree) as Entry;
    this.newline = text.includes("\r\n") ? "\r\n" : "\n";
    this.indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  }

  toString(): string {
    const { text, tree } = this;
    return text.slice(0, tree.offset) + this.print(this.json, tree, 0, "") + text.slice(endOf(tree));
  }

  private read(node: Node): unknown {
    if (node.children === undefined) {
      return node.value;
    }
    const members = node.children.map((child) => this.read(child));
    const value =
      node.type === "object" ? newEntry(Object.fromEntries(members as [string, unknown][])) : members;
    this.nodes.set(value, node);
    return value;
  }

  private print(value: unknown, node: Node | undefined, depth: number, label: string): string {
    if (node !== undefined && isSame(getNodeValue(node), value)) {
      return this.text.slice(node.offset, endOf(node));
    }
    const isList = Array.isArray(value) && value.some((member) => typeof member === "object");
    const isObject = typeof value === "object" && value !== null && !Array.isArray(value);
    if (node?.children?.length && (node.type === "array" ? isList : isObject)) {
      return this.printMembers(value as object, node, depth, label);
    }
    return formatMember(value, "  ".repeat(depth), label).replace(/\n((?: {2})*)/g, (_, spaces) =>
      this.lineAt(spaces.length / 2),
    );
  }

  private printMembers(value: object, node: Node, depth: number, label: string): string {
    const children = node.children as Node[];
    const starts = [node.offset + 1, ...children.map(endOf)];
    const gaps = starts.map((start, at) => this.text.slice(start, children[at]?.offset ?? endOf(node) - 1));
    const hasLastComma = gaps[children.length].replace(new RegExp(COMMENT, "g"), "").includes(",");
    const [trails, leads] = [[] as string[], [] as string[]];
    for (const gap of gaps.map((each) => each.replace(COMMENT_OR_COMMA, "$1"))) {
      trails.push(LINE_END.exec(gap)?.[0] ?? "");
      leads.push(gap.slice(trails[trails.length - 1].length));
    }
    const usual = /\r?\n[ \t]*$/.exec(leads[children.length - 1])?.[0] ?? " ";
    const memberAt = (at: number, text: string | undefined): Member =>
      at < 0 ? { lead: usual, text, trail: "" } : { lead: leads[at], text, trail: trails[at + 1] };
    const members = Array.isArray(value)
      ? this.itemsOf(value, children, depth + 1, memberAt)
      : this.fieldsOf(value, children, depth + 1, memberAt);
    const last = members.findLastIndex(({ text }) => text !== undefined);
    const width = members.reduce(
      (sum, { text = "" }) => sum + text.length + 2,
      depth * this.indent.length + label.length,
    );
    // One line that has grown too long is broken at each member.
    const breaks =
      !leads.join("").includes("\n") &&
      (width > LINE_WIDTH || members.some(({ text }) => text?.includes("\n")));
    const pieces = members.flatMap(({ lead, text, trail }, at) =>
      text === undefined
        ? [lead.trimEnd(), trail.trimEnd()]
        : [
            (breaks ? this.lineAt(depth + 1) + lead.trimStart() : lead) +
              text +
              (at < last || hasLastComma ? "," : ""),
            trail,
          ],
    );
    const closing = breaks ? leads[children.length].trimEnd() + this.lineAt(depth) : leads[children.length];
    const inner = [trails[0], ...pieces, closing]
      .filter(Boolean)
      .reduce((all, piece) => all + this.after(all, piece, depth), "");
    const [open, close] = Array.isArray(value) ? "[]" : "{}";
    return open + (inner.trim() === "" ? "" : inner) + close;
  }

  /** What follows a line comment must start a line. */
  private after(earlier: string, piece: string, depth: number): string {
    const line = earlier.slice(earlier.lastIndexOf("\n") + 1);
    const needsLine =
      !/^\r?\n/.test(piece) && line.includes("//") && line.replace(/"(?:[^"\\]+|\\.)*"/g, "").includes("//");
    return needsLine ? this.lineAt(depth + 1) + piece.trimStart() : piece;
  }

  private fieldsOf(
    value: object,
    children: Node[],
    depth: number,
    memberAt: (at: number, text?: string) => Member,
  ): Member[] {
    const places = new Map(children.map((child, at) => [child.children?.[1], at]));
    const names: (string | undefined)[] = children.map(() => undefined);
    const added = new Set<string>();
    for (const [name, member] of Object.entries(value)) {
      const at = places.get(this.nodes.get(member));
      if (at !== undefined) names[at] = name;
      else if (member !== undefined) added.add(name);
    }
    const members = children.map((child, at) => {
      const [key, node] = child.children as Node[];
      const name = names[at] ?? (added.delete(key.value) ? key.value : undefined);
      const label =
        (name === key.value ? this.text.slice(key.offset, endOf(key)) : JSON.stringify(name)) +
        this.text.slice(endOf(key), node.offset);
      return memberAt(
        at,
        name === undefined ? undefined : label + this.print(memberOf(value, name), node, depth, label),
      );
    });
    const fresh = [...added].map((name) => {
      const label = `${JSON.stringify(name)}: `;
      return memberAt(-1, label + this.print(memberOf(value, name), undefined, depth, label));
    });
    // What the tools keep stays at the end of the file.
    const isSeenLast = depth === 1 && children.at(-1)?.children?.[0].value === "seen";
    return members.toSpliced(members.length - Number(isSeenLast), 0, ...fresh);
  }

  private itemsOf(
    items: unknown[],
    children: Node[],
    depth: number,
    memberAt: (at: number, text?: string) => Member,
  ): Member[] {
    const left = new Map<Node | undefined, number>(children.map((child, at) => [child, at]));
    const members = items.map((item) => {
      const node = this.nodes.get(item as object);
      const at = left.get(node) ?? -1;
      left.delete(node);
      return memberAt(at, this.print(item, children[at], depth, ""));
    });
    return [...members, ...[...left.values()].map((at) => memberAt(at))];
  }

  private lineAt(depth: number): string {
    return this.newline + this.indent.repeat(depth);
  }
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}
