import type { Command } from "commander";
import { CelworkError, type Fault, plural, throwFaults } from "../../base/errors.js";
import type { AnimationData } from "../../model/animation-data.js";
import { type InputFlags, loadAnything, withInputOptions } from "../input.js";
import { placeGraphFault, sidecarPathOf, warnIfStale } from "../sidecar-reports.js";
import { countParts, describeSkeleton } from "../skeleton-reports.js";
import { printFailure, printResult, printWarnings } from "../terminal.js";

export function addCheckCommand(program: Command): void {
  const command = program
    .command("check")
    .description("report every fault in some files")
    .argument("<files...>");
  withInputOptions(command).action(async (files: string[], flags: InputFlags) => {
    for (const file of files) {
      try {
        const { warnings, parts } = await checkFile(file, flags);
        const found = parts.length > 0 ? ` (${parts.join(", ")})` : "";
        printResult(`${file}: ok${found}${warnings > 0 ? `, with ${plural(warnings, "warning")}` : ""}`);
      } catch (error) {
        process.exitCode = printFailure(error, program.opts().debug === true, Infinity);
        printResult(`${file}: ${plural(error instanceof CelworkError ? error.faults.length : 1, "fault")}`);
      }
    }
  });
}

/** Throws the faults, and counts the warnings and a skeleton's parts. Add-ins check an animation, or each look of a scene. */
async function checkFile(path: string, flags: InputFlags): Promise<{ warnings: number; parts: string[] }> {
  const input = await loadAnything(path, flags);
  const animations = new Map<string, AnimationData>();
  if ("scene" in input) {
    for (const { file, look } of input.contents.members) {
      animations.set(file, look);
    }
  } else if (!("rig" in input)) {
    animations.set(path, input);
  }
  const faults: Fault[] = [];
  const loaded = "rig" in input ? input.rig : input;
  const stale = await warnIfStale(loaded);
  printWarnings(path, stale);
  let warnings = input.warnings.length + stale.length;
  for (const [file, data] of animations) {
    const graphs = (await import("../../machine/check-stored.js")).checkStoredGraphs(data);
    faults.push(...graphs.faults.map((fault) => placeGraphFault(data, file, fault)));
    printWarnings(file, graphs.warnings);
    warnings += graphs.warnings.length;
    for (const { message, place, severity } of (await flags.addins?.check(data)) ?? []) {
      if (severity === "warning") {
        printWarnings(file, [place === undefined ? message : `${place}: ${message}`]);
        warnings++;
      } else {
        faults.push({ code: "invalid-data", reason: message, file, place });
      }
    }
  }
  throwFaults(faults);
  const skeleton = "resolved" in input ? describeSkeleton(input.resolved.spec) : undefined;
  const parts = [...(skeleton ? countParts(skeleton) : []), ...(sidecarPathOf(loaded) ? ["a sidecar"] : [])];
  return { warnings, parts };
}
