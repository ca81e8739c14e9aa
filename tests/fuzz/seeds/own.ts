import { fileURLToPath } from "node:url";
import { toBytes } from "celwork/formats";
import { load } from "celwork/node";
import { RICH } from "../../loading/rich-spec.js";
import { PAGE } from "../platform.js";
import { seedOf, seedsIn } from "./seed.js";

const FIXTURES = fileURLToPath(new URL("../../fixtures/v1", import.meta.url));

export function celJsonSeeds() {
  const rich = seedOf("rich.cel.json", RICH);
  return [rich, rich, ...seedsIn(FIXTURES, /\.cel\.json$/)];
}

export function skeletonSeeds() {
  return seedsIn(fileURLToPath(new URL("../../fixtures/v2", import.meta.url)), /\.cel\.json$/);
}

export async function celzSeeds() {
  const data = await load(seedOf("rich.cel.json", RICH).bytes, { files: { "sheet.png": PAGE } });
  const rich = seedOf("rich.celz", await toBytes(data));
  return [rich, rich, ...seedsIn(FIXTURES, /\.celz$/)];
}
