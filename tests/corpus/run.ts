// Usage: npm run test:corpus -- DIR [FILTER…]
import { existsSync } from "node:fs";
import path from "node:path";
import { startVitest } from "vitest/node";

const [folder, ...filters] = process.argv.slice(2);
if (folder === undefined || !existsSync(path.join(folder, "SOURCES.tsv"))) {
  console.error("Give the corpus folder, which has a SOURCES.tsv: npm run test:corpus -- DIR");
  process.exit(2);
}
process.env.CORPUS = path.resolve(folder);
const vitest = await startVitest("test", filters, { run: true });
await vitest.close();
