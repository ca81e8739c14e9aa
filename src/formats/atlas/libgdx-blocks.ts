import { CelworkError } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";
import { quote } from "../../base/suggest.js";
import type { Places } from "./places.js";

/** A line with a name, and the "key: value" lines under it. */
export interface Block {
  readonly name: string;
  /** Counted from 1. */
  readonly line: number;
  readonly fields: Map<string, { readonly value: string; readonly line: number }>;
}

export interface PageBlock extends Block {
  readonly regions: Block[];
}

/** A line's text and its end. Converting a Windows file a second time doubles its carriage returns. */
const LINE = /([^\r\n]*)(?:\r\r\n|\r\n?|\n|$)/g;

/** An empty line starts a page, whose first line names its image. Indentation means nothing. */
export function splitPages(text: string, knownKeys: readonly string[], places: Places): PageBlock[] {
  const pages: PageBlock[] = [];
  let page: PageBlock | undefined;
  let line = 0;
  let blockCount = 0;
  for (const match of text.matchAll(LINE)) {
    line++;
    const content = match[1].trim();
    const field = splitField(content, knownKeys);
    if (content === "") {
      page = undefined;
    } else if (field !== undefined && pages.length === 0) {
      places.line(line, quote(field.key)).warn("this header field is ignored");
    } else if (field !== undefined) {
      // A field cannot name a page, so an empty line before one was a slip.
      page = pages[pages.length - 1];
      (page.regions.at(-1) ?? page).fields.set(field.key, { value: field.value, line });
    } else if (++blockCount > LIMITS.steps + LIMITS.images) {
      const reason = `an atlas may have at most ${LIMITS.steps} sprites; split it`;
      throw new CelworkError("limit-exceeded", reason, { place: `line ${line}` });
    } else if (page === undefined) {
      page = { name: content, line, fields: new Map(), regions: [] };
      pages.push(page);
    } else {
      page.regions.push({ name: content, line, fields: new Map() });
    }
  }
  return pages;
}

/** A name may hold a colon too, as "C:\art\hero.png" does. A user's own fields hold only numbers. */
function splitField(
  content: string,
  knownKeys: readonly string[],
): { key: string; value: string } | undefined {
  const colon = content.indexOf(":");
  if (colon < 0) {
    return undefined;
  }
  const key = content.slice(0, colon).trim();
  const value = content.slice(colon + 1).trim();
  return knownKeys.includes(key) || /^[-+\d.,\s]+$/.test(value) ? { key, value } : undefined;
}
