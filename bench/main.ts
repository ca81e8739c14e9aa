// Usage: npm run bench [-- SECTION… --model FILE --corpus FOLDER --figure FOLDER --loads NAME,… --contestants NAME,… --counts N,…]
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { benchAddins } from "./addins.js";
import { benchBake } from "./bake.js";
import { benchBrowser } from "./browser.js";
import { benchBundle } from "./bundle.js";
import { benchCompile } from "./compile.js";
import { benchCompositing } from "./compositing.js";
import { benchCrowd } from "./crowd.js";
import { benchEditing } from "./editing.js";
import { benchFbx } from "./fbx.js";
import { benchImporters } from "./importers.js";
import { benchMachines } from "./machines.js";
import { benchOutputMemory, benchPlayerMemory } from "./memory.js";
import { benchMotion } from "./motion.js";
import { benchOverlap } from "./overlap.js";
import { benchRetarget } from "./retarget.js";
import { benchRigs } from "./rigs.js";
import { benchSkeletons } from "./skeletons.js";
import { benchSoak } from "./soak.js";
import { benchStudio } from "./studio.js";

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: "string" },
    corpus: { type: "string" },
    figure: { type: "string" },
    loads: { type: "string" },
    contestants: { type: "string" },
    counts: { type: "string" },
  },
});
const SECTIONS = new Map([
  ["compositing", benchCompositing],
  ["browser", () => benchBrowser(values)],
  ["bundle", benchBundle],
  ["players", benchPlayerMemory],
  ["overlap", benchOverlap],
  ["editing", benchEditing],
  ["motion", benchMotion],
  ["rigs", () => benchRigs(values.model)],
  ["crowd", benchCrowd],
  ["retarget", () => benchRetarget(values.corpus)],
  ["skeletons", () => benchSkeletons(values.figure)],
  ["machines", () => benchMachines(values.model)],
  ["soak", benchSoak],
  ["bake", benchBake],
  ["output", benchOutputMemory],
  ["importers", benchImporters],
  ["fbx", () => benchFbx(values.model)],
  ["addins", benchAddins],
  ["compile", benchCompile],
  ["studio", benchStudio],
]);

console.log(`Node ${process.versions.node} on ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of positionals.length > 0 ? positionals : SECTIONS.keys()) {
  const section = SECTIONS.get(name);
  if (section === undefined) {
    throw new Error(`There is no section "${name}"; choose from ${[...SECTIONS.keys()].join(", ")}`);
  }
  await section();
}
