import { idOf } from "../state/selection.js";
import { kindOf, nameOf } from "./parts.js";
import type { Row } from "./tree-rows.js";

/** A row in its place in the tree. */
export interface Line extends Row {
  readonly id: string;
  readonly parent: Line | undefined;
  /** Undefined for one without children. */
  readonly isOpen: boolean | undefined;
}

/** Bones start open, and slots closed. `opened` has those that the user has changed. */
export function linesOf(rows: readonly Row[], opened: ReadonlyMap<string, boolean>): Line[] {
  const above: Line[] = [];
  return rows.map((row, index) => {
    const id = idOf(row.part);
    const hasChildren = rows[index + 1]?.depth > row.depth;
    const isOpen = hasChildren ? (opened.get(id) ?? kindOf(row.part) === "bone") : undefined;
    above[row.depth] = { ...row, id, isOpen, parent: above[row.depth - 1] };
    return above[row.depth];
  });
}

/** With a filter, those whose names hold it, and the lines that lead to them. */
export function visibleLines(lines: readonly Line[], filter: string): Line[] {
  const wanted = filter.trim().toLowerCase();
  const kept = new Set<Line>();
  for (const line of lines) {
    if (wanted === "" && (line.parent === undefined || (line.parent.isOpen && kept.has(line.parent)))) {
      kept.add(line);
    } else if (wanted !== "" && nameOf(line.part).toLowerCase().includes(wanted)) {
      for (let each: Line | undefined = line; each !== undefined && !kept.has(each); each = each.parent) {
        kept.add(each);
      }
    }
  }
  return lines.filter((line) => kept.has(line));
}
