import type { Command } from "commander";
import { CelworkError, plural } from "../../base/errors.js";
import { addClipsByFlags, type ClipFileFlags, withClipFileOptions } from "../clip-flags.js";
import { loadAnything, withInputOptions } from "../input.js";
import { runLongJob } from "../long-job.js";
import { withForceOption } from "../output.js";
import { loadAndSave, type SaveFlags, withSaveOptions } from "../saving.js";
import { printNote, printResult } from "../terminal.js";

export function addConvertCommand(program: Command): void {
  const command = program
    .command("convert")
    .description("save a 2D file in Celwork's own format or an add-in's, or a 3D model as a GLB")
    .argument("<file>");
  withInputOptions(withClipFileOptions(withForceOption(withSaveOptions(command)))).action(convertFile);
}

async function convertFile(file: string, flags: SaveFlags & ClipFileFlags): Promise<void> {
  const { output, clips, map, force } = flags;
  const mayBeModel = (clips ?? map) !== undefined || /\.(glb|gltf|fbx|vrm|bvh)$/i.test(output);
  if (!mayBeModel) {
    return loadAndSave(file, flags);
  }
  const input = await loadAnything(file, flags);
  await addClipsByFlags(input, file, flags);
  if (!("rig" in input)) {
    return loadAndSave(file, flags);
  }
  if (flags.set !== undefined) {
    throw new CelworkError(
      "invalid-argument",
      "--set is for an add-in's exporter, and a GLB takes no options",
    );
  }
  const { rig } = input;
  const { saveRig } = await import("../../node/save-rig.js");
  await runLongJob("files", ({ signal }) => saveRig(rig, output, { force: force === true, signal }));
  if (rig.meshes.some(({ material }) => material?.texture !== undefined)) {
    printNote("materials keep their colour and emission; any normal, roughness or metal maps are left out");
  }
  printResult(`${output}: ${plural(rig.clips.length, "clip")}, ${plural(rig.bones.length, "node")}`);
}
