import { CelworkError, grouped, messageOf } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { placeInText } from "../codecs/text.js";

const MENDS: Readonly<Record<string, string>> = {
  InvalidSymbol: "this is not JSON; names and text need straight double quotes",
  InvalidNumberFormat: "this number is not valid",
  PropertyNameExpected: "a name in double quotes is expected here; is there a comma too many before it?",
  ValueExpected: "a value is expected here; is there a comma too many before it?",
  ColonExpected: 'a ":" is missing here',
  CommaExpected: 'a "," is missing before this',
  CloseBraceExpected: 'a "}" is missing here',
  CloseBracketExpected: 'a "]" is missing here',
  EndOfFileExpected: "more text follows the end of the JSON",
  InvalidCommentToken: "JSON cannot hold comments; remove this one",
  UnexpectedEndOfString: "this text has no closing quote",
  InvalidEscapeCharacter: 'a backslash in text must be doubled; in a path, write "/"',
  InvalidUnicode: 'a backslash in text must be doubled; in a path, write "/"',
  InvalidCharacter: "text cannot hold a raw tab or control character",
};

/** Parses JSON. A fault names its line and column, which `JSON.parse` does not do in every engine. */
export async function parseJson(text: string): Promise<unknown> {
  if (hasTooManyValues(text)) {
    const reason = `JSON may hold at most ${grouped(LIMITS.jsonValues)} values; split the data`;
    throw new CelworkError("limit-exceeded", reason);
  }
  try {
    return JSON.parse(text);
  } catch (cause) {
    const { reason, offset } = (await findFault(text)) ?? { reason: messageOf(cause), offset: 0 };
    throw new CelworkError("malformed-file", reason, { place: placeInText(text, offset), cause });
  }
}

/** Throws the first fault of JSON that may have comments, and commas after last members. */
export async function checkCommentedJson(text: string): Promise<void> {
  const fault = await findFault(text, true);
  if (fault !== undefined) {
    throw new CelworkError("malformed-file", fault.reason, { place: placeInText(text, fault.offset) });
  }
}

/** A string, or what Python and C write for a number that JSON cannot hold. */
const STRING_OR_NON_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|-?\b(nan|inf|infinity)\b/gi;

/** Like `parseJson`, but in other programs' files NaN and Infinity become null, with a warning. */
export async function parseExportedJson(
  text: string,
  warn: (reason: string) => void,
): Promise<{ content: string; json: unknown }> {
  try {
    return { content: text, json: await parseJson(text) };
  } catch (error) {
    let first = -1;
    const content = text.replace(STRING_OR_NON_NUMBER, (token, word, offset) => {
      first = word && first < 0 ? offset : first;
      return word ? "null" : token;
    });
    if (first < 0 || /"celwork"\s*:/.test(text)) {
      throw error;
    }
    const json = await parseJson(content);
    warn(`${placeInText(text, first)}: JSON has no NaN or Infinity, so each was read as null`);
    return { content, json };
  }
}

/** Marks within quotes count too, since a field may be given as text that is parsed in its turn. */
export function hasTooManyValues(text: string): boolean {
  if (text.length <= LIMITS.jsonValues) {
    return false;
  }
  const marks = /[,[{]/g;
  let count = 0;
  while (count <= LIMITS.jsonValues && marks.test(text)) {
    count++;
  }
  return count > LIMITS.jsonValues;
}

function mendOf(faultName: string, text: string, offset: number): string | undefined {
  const word = /^-?(NaN|Infinity)\b/.exec(text.slice(offset, offset + 10))?.[0];
  return word === undefined ? MENDS[faultName] : `JSON has no ${word}; write a finite number`;
}

async function findFault(
  text: string,
  isLenient = false,
): Promise<{ reason: string; offset: number } | undefined> {
  const { visit, printParseErrorCode } = await import("jsonc-parser");
  let fault: { reason: string; offset: number } | undefined;
  const onError = (code: number, offset: number, length: number): never => {
    const name = printParseErrorCode(code);
    const reachesEnd = text.slice(offset + length).trim() === "" && name !== "EndOfFileExpected";
    const isCutOff = reachesEnd && !/^[}\]]/.test(text.slice(offset));
    const reason = isCutOff ? "the JSON ends too soon; the file may be cut off" : mendOf(name, text, offset);
    fault = { reason: reason ?? "this is not valid JSON", offset };
    throw new Error("only the first fault is certain");
  };
  let depth = 0;
  const enter = (offset: number): void => {
    if (++depth > 2 * LIMITS.depth) {
      fault = { reason: "this is nested too deeply", offset };
      throw new Error(fault.reason);
    }
  };
  const leave = (): void => void depth--;
  const depthLimit = { onObjectBegin: enter, onArrayBegin: enter, onObjectEnd: leave, onArrayEnd: leave };
  try {
    visit(
      text,
      { onError, ...(isLenient && depthLimit) },
      { disallowComments: !isLenient, allowTrailingComma: isLenient },
    );
  } catch {
    // The search ended at the first fault, or at nesting too deep to follow.
  }
  return fault;
}

/**
 * The members of a top-level object's field, in the order of the file and with repeated names kept.
 * `JSON.parse` sorts names that are numbers, and keeps only the last of a repeated one.
 */
export async function membersInOrder(text: string, field: string): Promise<[string, unknown][]> {
  const { createScanner } = await import("jsonc-parser");
  const scanner = createScanner(text, true);
  let members: [string, unknown][] = [];
  const names: string[] = [];
  let depth = 0;
  let latestText = "";
  let valueStart = -1;
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const offset = scanner.getTokenOffset();
    const token = text[offset];
    const isMember = depth === 2 && names[1] === field;
    if (isMember && valueStart >= 0 && (token === "," || token === "}")) {
      members.push([names[2], JSON.parse(text.slice(valueStart, offset))]);
      valueStart = -1;
    }
    if (token === '"') {
      latestText = scanner.getTokenValue();
    } else if (token === ":" && depth <= 2) {
      names[depth] = latestText;
      members = depth === 1 && latestText === field ? [] : members;
      valueStart = isMember ? offset + 1 : -1;
    }
    depth += Number(token === "{" || token === "[") - Number(token === "}" || token === "]");
  }
  return members;
}
