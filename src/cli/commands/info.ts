import type { Command } from "commander";
import { plural } from "../../base/errors.js";
import { baseName } from "../../loader/file-names.js";
import type { ResolvedClip } from "../../model/resolve-clip.js";
import { addClipsByFlags, type ClipFileFlags, withClipFileOptions } from "../clip-flags.js";
import { type InputFlags, loadAnything, type SceneInput, withInputOptions } from "../input.js";
import { sidecarPathOf } from "../sidecar-reports.js";
import { countParts, describeSkeleton, listParts } from "../skeleton-reports.js";
import { printReport, rounded } from "../terminal.js";

interface ClipInfo {
  readonly name: string;
  /** Milliseconds; one loop if it is endless. */
  readonly duration: number;
  readonly endless: boolean;
  readonly layers: number;
  /** The frames or cells of the layer that has the most. */
  readonly frames: number;
  readonly aliases: readonly string[];
  readonly heading: number | null;
  readonly next: string | null;
}

export function addInfoCommand(program: Command): void {
  const command = program
    .command("info")
    .description("list a file's clips, images and skeleton, a model's nodes, or a scene's entities")
    .argument("<file>");
  withInputOptions(withClipFileOptions(command).option("--json", "print JSON")).action(describeFile);
}

async function describeFile(
  file: string,
  flags: InputFlags & ClipFileFlags & { readonly json?: boolean },
): Promise<void> {
  const data = await loadAnything(file, flags);
  await addClipsByFlags(data, file, flags);
  if ("rig" in data) {
    const { describeRig } = await import("../rig-reports.js");
    return describeRig(file, data.rig, flags.json);
  }
  if ("scene" in data) {
    return describeScene(file, data, flags.json);
  }
  const { format, size = null, anchor, tick, warnings, resolved } = data;
  const clips = resolved.clips.map(describeClip);
  const images = [...resolved.library.images].map(([name, image]) => {
    return { name, width: image?.bitmap.width, height: image?.bitmap.height };
  });
  const sprites = resolved.library.sprites.size;
  const skeleton = describeSkeleton(resolved.spec);
  const sidecar = sidecarPathOf(data);
  const facts = [
    format,
    size?.join("×"),
    plural(clips.length, "clip"),
    ...(skeleton ? countParts(skeleton) : []),
    plural(images.length, "image"),
    sprites > 0 && plural(sprites, "sprite"),
    tick > 0 && `tick ${tick} ms`,
    sidecar && `with ${baseName(sidecar)}`,
  ];
  const json = { format, sidecar, size, anchor, tick, images, sprites, skeleton, clips, warnings };
  const table = [["clip", "duration", "layers", "frames", "then", "aliases"], ...clips.map(rowOf)];
  // A skeleton's clips seldom have layers, and then two columns would be all zeros.
  const isBare = skeleton !== undefined && clips.every(({ layers }) => layers === 0);
  const parts = [
    isBare ? table.map((row) => row.toSpliced(2, 2)) : table,
    ...(skeleton ? listParts(skeleton) : []),
  ];
  printReport(flags.json, json, `${file}: ${facts.filter(Boolean).join(", ")}`, ...parts);
}

function describeScene(file: string, { scene, contents, warnings }: SceneInput, asJson?: boolean): void {
  const size = [scene.stage.width, scene.stage.height];
  const entities = scene.actors.map(({ entity, anchor }, index) => {
    return { ...entity.toJSON(), anchor, file: contents.members[index].file };
  });
  const byFile = new Map(contents.members.map((member) => [member.file, member.look]));
  const looks = [...byFile].map(([lookFile, { format, resolved }]) => {
    return { file: lookFile, format, clips: resolved.clips.map(describeClip) };
  });
  const count = entities.length === 1 ? "1 entity" : `${entities.length} entities`;
  const title = `${file}: scene, ${size.join("×")}, ${count}, ${plural(looks.length, "look")}`;
  const rows = entities.map(({ id, name, x, y, action, file: look }) => {
    return [id, rounded(x), rounded(y), action, look, name];
  });
  const json = { format: "scene", size, entities, looks, clips: [], warnings };
  printReport(asJson, json, title, [["id", "x", "y", "action", "look", "name"], ...rows]);
}

function describeClip({ spec, layers, length, period }: ResolvedClip): ClipInfo {
  const { name, aliases = [], heading = null, next = null } = spec;
  const frames = layers.reduce(
    (most, { sprites, cells }) => Math.max(most, sprites.length, new Set(cells?.steps?.items).size),
    0,
  );
  const endless = length === Infinity;
  return { name, duration: period, endless, layers: layers.length, frames, aliases, heading, next };
}

function rowOf({ name, duration, endless, layers, frames, aliases, heading, next }: ClipInfo): string[] {
  const then = next === null ? (endless ? "loops" : "stops") : `→ ${next}`;
  const facing = heading === null ? "" : ` (${rounded(heading)}°)`;
  return [name, `${rounded(duration)} ms`, String(layers), String(frames), then, aliases.join(", ") + facing];
}
