import type { Command } from "commander";
import { Player } from "../../stage/player.js";
import {
  type ClipFlags,
  clipNamed,
  type InputFlags,
  loadInput,
  withClipOptions,
  withInputOptions,
} from "../input.js";
import { printJson, printTable, rounded } from "../terminal.js";
import { parseTimes } from "../values.js";

type SampleFlags = InputFlags & ClipFlags & { readonly at?: number[]; readonly json?: boolean };

export function addSampleCommand(program: Command): void {
  const command = program
    .command("sample")
    .description("list the layers that show at given times")
    .argument("<file>");
  withClipOptions(command)
    .option("--at <times>", "milliseconds since play, separated by commas (default: 0)", parseTimes)
    .option("--json", "print JSON");
  withInputOptions(command).action(sampleFile);
}

async function sampleFile(file: string, flags: SampleFlags): Promise<void> {
  const data = await loadInput(file, flags);
  const player = new Player(data, { heading: flags.heading });
  player.play(clipNamed(data, flags.clip, file), { startTime: 0 });
  const samples = (flags.at ?? [0]).map((time) => {
    player.update(time);
    const { clip, layers } = player.showing;
    return { time, clip, layers };
  });
  if (flags.json) {
    printJson(samples);
    return;
  }
  const rows = samples.flatMap(({ time, clip, layers }) => {
    const cells = layers.map(({ index, name, frame, cell, alpha, matrix }) => {
      const layer = name === null ? String(index) : `${index} ${name}`;
      return [layer, String(frame), String(cell), rounded(alpha), matrix.map(rounded).join(" ")];
    });
    return (cells.length > 0 ? cells : [["none", "", "", "", ""]]).map((row) => [String(time), clip, ...row]);
  });
  printTable([["time", "clip", "layer", "frame", "cell", "alpha", "matrix"], ...rows]);
}
