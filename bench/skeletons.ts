import type { Player } from "celwork";
import type { Armature } from "pixi-dragonbones-runtime";
import { runProbe } from "./probe.js";
import { printHeading, printRace, printRow, race } from "./report.js";
import { type CrowdRules, celworkCrowd, scatterMembers } from "./skeleton-crowds.js";
import { loadFigure } from "./skeleton-figure.js";
import { factoryOf, headlessCrowd, ListTaker, loadData } from "./skeleton-scenes.js";

const COUNT = 500;
const TARGET = 8;
const MOST_BYTES = 4000;
/** Pixels. */
const TOLERANCE = 0.5;
const ROWS: readonly [string, CrowdRules][] = [
  ["From time to posed vertices", {}],
  ["The same, with a tenth in a crossfade", { fades: true }],
  ["The same, each with a skin and a tint", { isDressed: true }],
];

function checkAgreement(player: Player, armature: Armature): void {
  const meshes = armature.getSlots().filter((slot) => slot.display === slot.meshDisplay);
  const shown = new Map(player.showing.slots?.map(({ name, vertices }) => [name, vertices]));
  const errors = meshes.flatMap(({ name, meshDisplay }) =>
    Array.from<number, number>(meshDisplay.vertices, (value, at) =>
      Math.abs(value - (shown.get(name)?.[at] ?? NaN)),
    ),
  );
  if (errors.length === 0 || !(Math.max(...errors) <= TOLERANCE)) {
    throw new Error(
      `The ${errors.length / 2} vertices of the two differ by up to ${Math.max(...errors)} pixels`,
    );
  }
}

export async function benchSkeletons(folder: string | undefined): Promise<void> {
  const figure = await loadFigure(folder);
  const data = await loadData(figure);
  const members = scatterMembers(COUNT);
  printHeading(`${COUNT} skeletons: ${figure.title}`, "DragonBones");
  for (const [name, rules] of ROWS) {
    const [ours, theirs] = [
      celworkCrowd(data, members, rules),
      headlessCrowd(factoryOf(figure), members, rules),
    ];
    const taker = new ListTaker();
    const stepOurs = (frame: number): void => {
      ours.step(frame);
      ours.stage.draw(taker);
    };
    const [ourTime, theirTime] = race([stepOurs, theirs.step]);
    for (const index of [1, COUNT / 2 + 1, COUNT - 1]) {
      checkAgreement(ours.players[index], theirs.armatures[index]);
    }
    if (taker.list.count < 7 * COUNT) {
      throw new Error(`The draw list has only ${taker.list.count} items`);
    }
    printRace(name, ourTime, theirTime, TARGET);
  }

  const flags = ["--expose-gc", "--min-semi-space-size=128", "--max-semi-space-size=128"];
  const memory = await runProbe<Record<string, number>>("skeleton-memory", folder ? [folder] : [], flags);
  const kilobytes = (bytes: number): string => `${(bytes / 1000).toFixed(1)} kB`;
  const row = (name: string, ours: number) => ({
    name,
    ours: kilobytes(ours),
    peer: kilobytes(memory.theirs),
    result: `${(memory.theirs / ours).toFixed(1)}×`,
  });
  printRow({
    ...row("Memory for each, beside its vertices", memory.ours),
    target: `≤ ${MOST_BYTES / 1000} kB`,
    met: memory.ours <= MOST_BYTES,
  });
  printRow(row("With its vertices, in the stage's draw lists", memory.ours + memory.lists));
  printRow({
    name: "Allocated for each in a steady frame",
    ours: `${Math.abs(memory.allocated).toFixed(2)} B`,
    result: "",
  });
}
