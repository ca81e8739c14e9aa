import type { Command } from "commander";
import { inFile } from "../../base/in-file.js";
import type { LoadedScene } from "../../entities/loaded-scene.js";
import type { Showing, ShownLayer } from "../../stage/showing.js";
import { addClipsByFlags, type ClipFileFlags, withClipFileOptions } from "../clip-flags.js";
import {
  type ClipFlags,
  clipNamed,
  type InputFlags,
  loadAnything,
  withClipOptions,
  withInputOptions,
} from "../input.js";
import { poseTables } from "../skeleton-reports.js";
import { printReport, rounded } from "../terminal.js";
import { parseTimes } from "../values.js";

type SampleFlags = InputFlags &
  ClipFlags &
  ClipFileFlags & { readonly at?: number[]; readonly json?: boolean };

/** What shows, and the cells that start each of its rows. */
type Sample = readonly [start: readonly string[], shown: Omit<Showing, "time">];

const LAYER_COLUMNS = ["layer", "frame", "cell", "alpha", "matrix"];

export function addSampleCommand(program: Command): void {
  const command = program
    .command("sample")
    .description("list the layers, bones and slots at given times, or where a model's nodes are")
    .argument("<file>");
  withClipFileOptions(withClipOptions(command))
    .option("--at <times>", "milliseconds since play, separated by commas (default: 0)", parseTimes)
    .option("--json", "print JSON");
  withInputOptions(command).action(sampleFile);
}

async function sampleFile(file: string, flags: SampleFlags): Promise<void> {
  const data = await loadAnything(file, flags);
  await addClipsByFlags(data, file, flags);
  if ("rig" in data) {
    const { sampleRig } = await import("../rig-reports.js");
    return inFile(file, () => sampleRig(data.rig, flags));
  }
  if ("scene" in data) {
    return sampleScene(data.scene, flags);
  }
  const { Player } = await import("../../stage/player.js");
  const player = await inFile(file, () => new Player(data, { heading: flags.heading, skin: flags.skin }));
  player.play(clipNamed(data, flags.clip, file), { startTime: 0 });
  const samples = (flags.at ?? [0]).map((time) => {
    player.update(time);
    const { clip, layers, bones, slots } = player.showing;
    return { time, clip, layers, bones, slots };
  });
  const starts = samples.map((shown): Sample => [[String(shown.time), shown.clip], shown]);
  printReport(flags.json, samples, ...tablesOf(["time", "clip"], starts));
}

function sampleScene(scene: LoadedScene, flags: SampleFlags): void {
  scene.playFromStart();
  const samples = (flags.at ?? [0]).map((time) => {
    scene.stage.update(time);
    const entities = scene.actors.map(({ entity: { id, name, x, y, action }, showing }) => {
      const { clip, layers, bones, slots } = showing;
      return { id, name, x, y, action, clip, layers, bones, slots };
    });
    return { time, entities };
  });
  const starts = samples.flatMap(({ time, entities }) =>
    entities.map(
      (shown, index): Sample => [[String(time), shown.id || shown.name || String(index), shown.clip], shown],
    ),
  );
  printReport(flags.json, samples, ...tablesOf(["time", "entity", "clip"], starts));
}

/** A skeleton's tables, and one of layers unless that would add nothing to them. */
function tablesOf(columns: readonly string[], samples: readonly Sample[]): string[][][] {
  const rows = samples.flatMap(([start, { layers, bones }]) =>
    bones?.length && layers.length === 0 ? [] : rowsOf(start, layers),
  );
  const poses = poseTables(columns, samples);
  return rows.length === 0 && poses.length > 0
    ? poses
    : [...poses, [[...columns, ...LAYER_COLUMNS], ...rows]];
}

/** A row for each layer, or one that says there is none. Each begins with `start`. */
function rowsOf(start: readonly string[], layers: readonly ShownLayer[]): string[][] {
  const rows = layers.map(({ index, name, frame, cell, alpha, matrix }) => {
    const layer = name === null ? String(index) : `${index} ${name}`;
    return [layer, String(frame), String(cell), rounded(alpha), matrix.map(rounded).join(" ")];
  });
  return (rows.length > 0 ? rows : [["none", "", "", "", ""]]).map((row) => [...start, ...row]);
}
