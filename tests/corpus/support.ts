import { readFileSync } from "node:fs";
import path from "node:path";

/** The path of a corpus file. */
export const inCorpus = (file) => path.join(process.env.CORPUS, file);

/** Each corpus file, with what SOURCES.tsv says is special about it. */
export const ENTRIES = readFileSync(inCorpus("SOURCES.tsv"), "utf8")
  .trim()
  .split(/\r?\n/)
  .slice(1)
  .map((line) => line.split("\t"))
  .map((columns) => ({ file: columns[0], notes: columns[6] ?? "" }));
