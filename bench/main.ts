// Usage: npm run bench [-- SECTION…]
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { benchCompositing } from "./compositing.js";
import { benchOutputMemory, benchPlayerMemory } from "./memory.js";

const SECTIONS = new Map([
  ["compositing", benchCompositing],
  ["players", benchPlayerMemory],
  ["output", benchOutputMemory],
]);

const { positionals } = parseArgs({ allowPositionals: true });
console.log(`Node ${process.versions.node} on ${cpus().length} × ${cpus()[0]?.model}`);
for (const name of positionals.length > 0 ? positionals : SECTIONS.keys()) {
  const section = SECTIONS.get(name);
  if (section === undefined) {
    throw new Error(`There is no section "${name}"; choose from ${[...SECTIONS.keys()].join(", ")}`);
  }
  await section();
}
