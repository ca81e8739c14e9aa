import { readdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";

/** A file to load, and those that it may name, by their base names. */
export interface Seed {
  readonly name: string;
  readonly bytes: Buffer;
  readonly beside?: Readonly<Record<string, Buffer>>;
}

/** Larger files make for fewer cases, not better ones. */
const LARGEST_SEED = 24_000;

export function seedOf(name: string, content, beside = {}): Seed {
  const isJson = typeof content === "object" && !(content instanceof Uint8Array);
  return { name, bytes: Buffer.from(isJson ? JSON.stringify(content) : content), beside };
}

function smallFilesIn(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) =>
    path.join(folder, name),
  );
  return paths.sort().filter((file) => statSync(file).isFile() && statSync(file).size <= LARGEST_SEED);
}

/** The small files under a folder whose names match, each with its small neighbours. */
export function seedsIn(folder: string, pattern: RegExp): Seed[] {
  return smallFilesIn(folder)
    .filter((file) => pattern.test(path.basename(file)))
    .map((file) => {
      const beside = smallFilesIn(path.dirname(file)).map((other) => [
        path.basename(other),
        readFileSync(other),
      ]);
      return seedOf(path.basename(file), readFileSync(file), Object.fromEntries(beside));
    });
}
