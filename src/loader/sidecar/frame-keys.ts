// The text that names frames in a sidecar: "2", "2-4", "0,3", "2?" or "2 lost FINGERPRINT".

/** One of the comma-separated parts of a key. Frames count from 0, and both ends are included. */
export interface KeyPart {
  readonly from: number;
  readonly to: number;
  /** The fingerprint of a frame that the art no longer has. `from` is the number that it had. */
  readonly lost?: string;
  /** Whether the number is a guess, which the user has not confirmed yet. */
  readonly isGuess?: boolean;
}

export const FINGERPRINT = "[0-9A-Za-z.]{29}";
const PART_TEXT = ` *(\\d{1,6})(?: *- *(\\d{1,6})| +lost +(${FINGERPRINT}))?(\\?)? *`;
const PART = new RegExp(`^${PART_TEXT}$`);
/** For the JSON Schema. */
export const KEY_PATTERN = `^${PART_TEXT}(,${PART_TEXT})*$`;

/** Undefined if it is not a key. */
export function parseKey(key: string): KeyPart[] | undefined {
  const parts: KeyPart[] = [];
  for (const text of key.split(",")) {
    const [, from, to = from, lost, mark] = PART.exec(text) ?? [];
    if (from === undefined || Number(to) < Number(from)) {
      return undefined;
    }
    parts.push({ from: Number(from), to: Number(to), lost, isGuess: mark !== undefined });
  }
  return parts;
}

export function formatKey(parts: readonly KeyPart[]): string {
  const format = ({ from, to, lost, isGuess }: KeyPart): string =>
    lost === undefined ? `${from}${to > from ? `-${to}` : ""}${isGuess ? "?" : ""}` : `${from} lost ${lost}`;
  return parts.map(format).join(",");
}

/** The numbers that a part names, among `count` frames. */
export function framesIn({ from, to, lost }: KeyPart, count: number): number[] {
  const length = lost === undefined ? Math.min(to + 1, count) - from : 0;
  return Array.from({ length: Math.max(length, 0) }, (_, index) => from + index);
}
