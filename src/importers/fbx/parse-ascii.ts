import type { FBXDocument, FBXNode, FBXProperty } from "@babylonjs/loaders/FBX/types/fbxTypes.js";
import { CelworkError, grouped } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import { placeInText } from "../../codecs/text.js";
import { hasDecimalCommas, withDecimalPoints } from "./decimal-commas.js";
import { type Budget, checkDepth, checkVersion, LIST, RECORD_COST } from "./document.js";

// Babylon's own parser drops the backslashes of paths, never ends on a stray brace, and leaves embedded images out.

/** A comment, a string, a brace, or a word with the colon that makes it a record's name. Commas only separate. */
const TOKEN = /[\s,]*(;[^\r\n]*|"[^"]*"?|[{}]|[^\s,;"{}:]*:?)/y;
const NUMBER = /^([-+.\d]|(nan|inf)\b)/i;
/** From this version on, the floats of a curve's tangents are written as their bits. */
const FIRST_WITH_BITS = 7200;

export function parseAscii(given: string, budget: Budget, warn: (reason: string) => void): FBXDocument {
  const version = versionOf(given.slice(0, 2 ** 12));
  checkVersion(version);
  const isMended = version < 7000 && hasDecimalCommas(given);
  if (isMended) {
    warn("its numbers have decimal commas, so where each ends was guessed; export it again as binary FBX");
  }
  const parser = new AsciiParser(isMended ? withDecimalPoints(given) : given, version, budget);
  return { version, nodes: parser.records(0) };
}

function versionOf(head: string): number {
  const stated = /FBXVersion:\s*(\d{4})/.exec(head);
  const [, major = 7, minor = 0] = /; FBX (\d)\.(\d)/.exec(head) ?? [];
  return stated ? Number(stated[1]) : Number(major) * 1000 + Number(minor) * 100;
}

class AsciiParser {
  /** The next token, which is "" at the end. */
  private token = "";
  private end = 0;

  constructor(
    private readonly text: string,
    private readonly version: number,
    private readonly budget: Budget,
  ) {
    this.advance();
  }

  records(depth: number): FBXNode[] {
    const records: FBXNode[] = [];
    while (this.token !== (depth === 0 ? "" : "}")) {
      checkDepth(depth);
      this.budget.spend("values", RECORD_COST);
      if (!this.token.endsWith(":")) {
        this.fail("a record's name and a colon");
      }
      const name = this.advance().slice(0, -1);
      const properties = this.values(name);
      const hasChildren = this.token === "{" && this.advance();
      records.push({ name, properties, children: hasChildren ? this.records(depth + 1) : [] });
    }
    this.advance();
    return records;
  }

  private values(name: string): FBXProperty[] {
    if (this.token.startsWith("*")) {
      return [this.array(name)];
    }
    if (LIST.test(name) && NUMBER.test(this.token)) {
      return [{ type: "float64[]", value: this.numbers() }];
    }
    const values: FBXProperty[] = [];
    while (this.isAtValue()) {
      this.budget.spend("values", 1);
      values.push(propertyOf(this.advance()));
    }
    return name === "Content" ? [{ type: "raw", value: fromBase64(values) }] : values;
  }

  /** `*3 { a: 1,2,3 }` */
  private array(name: string): FBXProperty {
    const count = Number(this.advance().slice(1));
    this.expect("{");
    const value = this.token === "a:" && this.advance() ? this.numbers() : new Float64Array(0);
    if (value.length !== count && this.token === "}") {
      this.refuse(`${name} says that it has ${grouped(count)} numbers, but has ${grouped(value.length)}`);
    }
    this.expect("}");
    return name === "KeyAttrDataFloat" && this.version >= FIRST_WITH_BITS && value.every(Number.isInteger)
      ? { type: "float32[]", value: new Float32Array(new Int32Array(value).buffer) }
      : { type: "float64[]", value };
  }

  private numbers(): Float64Array {
    let numbers = new Float64Array(8);
    let count = 0;
    while (this.isAtValue()) {
      if (count === numbers.length) {
        const longer = new Float64Array(count * 2);
        longer.set(numbers);
        numbers = longer;
      }
      numbers[count++] = Number(this.advance());
    }
    return numbers.subarray(0, count);
  }

  private isAtValue(): boolean {
    const { token } = this;
    return token !== "" && token !== "{" && token !== "}" && !token.endsWith(":");
  }

  /** Returns the token that it moves past. */
  private advance(): string {
    const { token } = this;
    do {
      TOKEN.lastIndex = this.end;
      this.token = TOKEN.exec(this.text)?.[1] ?? "";
      this.end = TOKEN.lastIndex;
    } while (this.token.startsWith(";"));
    return token;
  }

  private expect(token: string): void {
    if (this.token !== token) {
      this.fail(quote(token));
    }
    this.advance();
  }

  private fail(wanted: string): never {
    this.refuse(
      this.end === this.text.length && this.token !== "}"
        ? "the file is cut off"
        : `${quote(this.token)} stands in place of ${wanted}`,
    );
  }

  private refuse(problem: string): never {
    const place = placeInText(this.text, this.end - this.token.length);
    throw new CelworkError("malformed-file", `${problem}; copy or export it again`, { place });
  }
}

function propertyOf(token: string): FBXProperty {
  if (token.startsWith('"')) {
    return { type: "string", value: token.slice(1, -1).replaceAll("&quot;", '"') };
  }
  if (!NUMBER.test(token)) {
    return { type: "string", value: token };
  }
  const value = Number(token);
  // An id that a double cannot hold is known by its digits.
  return { type: "float64", value, raw: Math.abs(value) > Number.MAX_SAFE_INTEGER ? token : undefined };
}

/** An embedded file is written in pieces. One that is damaged comes out empty, and is then looked for on the disk. */
function fromBase64(pieces: readonly FBXProperty[]): Uint8Array {
  try {
    const text = pieces.map(({ value }) => atob(String(value))).join("");
    return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  } catch {
    return new Uint8Array(0);
  }
}
