import { CelworkError, type ErrorCode, grouped, plural } from "../../base/errors.js";
import { quote } from "../../base/suggest.js";
import { Lines } from "../../codecs/text.js";
import { isUsable, RIG_LIMITS } from "../../rig/data/checks.js";

export interface BvhChannel {
  readonly isRotation: boolean;
  /** 0 for x, up to 2 for z. */
  readonly axis: number;
  /** Its place in a row. */
  readonly column: number;
}

export interface BvhJoint {
  readonly name: string;
  /** -1 for a root. */
  readonly parent: number;
  offset: number[];
  channels: BvhChannel[];
}

export interface Bvh {
  /** Parents before their children. An end site is a joint with no channels. */
  readonly joints: readonly BvhJoint[];
  /** Numbers in a row. */
  readonly width: number;
  /** A row for each frame. */
  readonly numbers: Float32Array;
  readonly frames: number;
  readonly frameSeconds: number;
}

const WORD = /[{}]|[^\s{}:]+:?|:/g;
const NAME = /[^\r\n{]*/y;

export function parseBvh(text: string, warn: (reason: string) => void): Bvh {
  const reader = new WordReader(text);
  reader.expect("HIERARCHY");
  const joints = readHierarchy(reader);
  const width = joints.reduce((count, { channels }) => count + channels.length, 0);
  reader.expect("Frames:");
  const stated = reader.count("the number of frames", RIG_LIMITS.keys);
  reader.expect("Frame");
  reader.expect("Time:");
  const frameSeconds = reader.number("the frame time");
  if (!(frameSeconds > 0 && frameSeconds <= 3600) && stated > 1) {
    reader.fail(`the frame time must be above 0 and at most 3,600 seconds, not ${frameSeconds}`);
  }
  // A number and its space take two characters.
  const numbers = new Float32Array(Math.min(stated * width, text.length / 2 + width));
  let frames = 0;
  for (; width > 0 && frames < stated && reader.readRow(numbers, frames, width); frames++);
  if (width > 0 && frames < stated) {
    // Some exporters count one frame too many.
    const problem = `it says that it has ${plural(stated, "frame")}, but has ${grouped(frames)}`;
    if (frames === 0 || frames < stated - 1) {
      reader.fail(`${problem}, so the file is cut off; copy or export it again`);
    }
    warn(problem);
  } else if (reader.next() !== "") {
    warn(`${reader.place}: what follows the ${plural(stated, "frame")} that it says it has is left out`);
  }
  return { joints, width, numbers, frames, frameSeconds };
}

/** Reads up to and including "MOTION". */
function readHierarchy(reader: WordReader): BvhJoint[] {
  const joints: BvhJoint[] = [];
  let [open, column] = [-1, 0];
  for (
    let word = reader.next();
    open >= 0 || joints.length === 0 || word !== "MOTION";
    word = reader.next()
  ) {
    if (open < 0 ? word === "ROOT" : word === "JOINT" || word === "END") {
      const given = reader.name();
      if (joints.length === RIG_LIMITS.bones) {
        reader.fail(`a skeleton may have at most ${grouped(RIG_LIMITS.bones)} joints`, "limit-exceeded");
      }
      const name = word === "END" ? `${joints[open].name.slice(0, 256)}_end` : given;
      open = joints.push({ name, parent: open, offset: [0, 0, 0], channels: [] }) - 1;
      reader.expect("{");
    } else if (open < 0) {
      reader.unexpected(joints.length > 0 ? '"MOTION"' : '"ROOT"');
    } else if (word === "OFFSET") {
      joints[open].offset = ["x", "y", "z"].map((axis) => reader.number(`the offset's ${axis}`));
    } else if (word === "CHANNELS" && joints[open].channels.length === 0) {
      const length = reader.count("the number of channels", 9);
      joints[open].channels = Array.from({ length }, () => {
        const [, axis, kind] =
          /^([XYZ])(POSITION|ROTATION|SCALE)$/.exec(reader.next()) ??
          reader.unexpected('a channel, such as "Xrotation"');
        return {
          isRotation: kind === "ROTATION",
          axis: kind === "SCALE" ? -1 : "XYZ".indexOf(axis),
          column: column++,
        };
      });
    } else if (word === "}") {
      open = joints[open].parent;
    } else {
      reader.unexpected('"JOINT", "End Site" or "}"');
    }
  }
  return joints;
}

class WordReader {
  private word = "";
  private start = 0;
  private end = 0;

  constructor(private readonly text: string) {}

  get place(): string {
    return `line ${new Lines(this.text.slice(0, this.start)).lineAt(this.start)}`;
  }

  /** In capitals, and "" at the end. */
  next(): string {
    WORD.lastIndex = this.end;
    const found = WORD.exec(this.text);
    this.word = found?.[0] ?? "";
    this.start = found?.index ?? this.text.length;
    this.end = this.start + this.word.length;
    return this.word.toUpperCase();
  }

  /** The rest of the line, since a name may have spaces. */
  name(): string {
    NAME.lastIndex = this.end;
    const name = NAME.exec(this.text)?.[0] ?? "";
    this.end += name.length;
    return name.trim();
  }

  /** A colon may stand apart from its word, or be missing. */
  expect(word: string): void {
    const found = this.next();
    if (found.replace(":", "") !== word.toUpperCase().replace(":", "")) {
      this.unexpected(quote(word));
    }
    const { end } = this;
    this.end = word.endsWith(":") && this.next() === ":" ? this.end : end;
  }

  number(what: string): number {
    const value = this.next() === "" ? NaN : Number(this.word);
    return isUsable(value) ? value : this.unexpected(`${what}, a number`);
  }

  count(what: string, most: number): number {
    const count = this.number(what);
    if (count > most) {
      this.fail(`${what} may be at most ${grouped(most)}`, "limit-exceeded");
    }
    return Number.isInteger(count) && count >= 0 ? count : this.unexpected(`${what}, a whole number`);
  }

  /** Reads the next line that is not empty as a frame. False if there is none. */
  readRow(numbers: Float32Array, frame: number, width: number): boolean {
    if (this.next() === "") {
      return false;
    }
    const row = /[^\r\n]*/y;
    row.lastIndex = this.start;
    const line = row.exec(this.text)?.[0] ?? "";
    this.end = this.start + line.length;
    const words = line.trimEnd().split(/\s+/, width + 1);
    if (words.length !== width) {
      const found = words.length > width ? "more numbers" : `only ${plural(words.length, "number")}`;
      const cause = this.end === this.text.length && words.length < width ? ", so the file is cut off" : "";
      this.fail(
        `the row of frame ${frame + 1} has ${found}, but the joints have ${plural(width, "channel")}${cause}`,
      );
    }
    for (let column = 0; column < width; column++) {
      const value = Number(words[column]);
      if (!isUsable(value)) {
        this.fail(
          `number ${column + 1} of frame ${frame + 1} must be finite and within ±1e12, not ${quote(words[column])}`,
        );
      }
      numbers[frame * width + column] = value;
    }
    return true;
  }

  unexpected(wanted: string): never {
    this.fail(
      this.word === ""
        ? `the file is cut off before ${wanted}; copy or export it again`
        : `${quote(this.word)} stands in place of ${wanted}`,
    );
  }

  fail(reason: string, code: ErrorCode = "malformed-file"): never {
    throw new CelworkError(code, reason, { place: this.place });
  }
}
