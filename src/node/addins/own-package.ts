import { createRequire } from "node:module";
import { dirname } from "node:path";

/** The copy of Celwork that is running. It is found by name, so this file may lie anywhere in it. */
export function ownPackage(): { readonly folder: string; readonly version: string } {
  const require = createRequire(import.meta.url);
  const file = require.resolve("celwork/package.json");
  const { version }: { version: string } = require(file);
  return { folder: dirname(file), version };
}
