// No run of actions throws, locks the editor, or gets past Undo or the draft. SEED picks other actions, and RUNS is their number.
import { cpSync, readFileSync } from "node:fs";
import { load } from "celwork/node";
import { expect, test } from "vitest";
import { Model } from "../gltf/support.js";
import { asepriteOf } from "../sidecar/support.js";
import { random } from "../support/pictures.js";
import { actionsOn } from "./random-actions.js";
import { install } from "./random-page.js";
import { useSharedFolder } from "./shared-folder.js";
import { examplePath, PATIENT, press, told, type } from "./support.js";

const folder = useSharedFolder();
const [SEED, RUNS] = [Number(process.env.SEED ?? 1), Number(process.env.RUNS ?? 30)];
/** Actions in one mode, and between two reloads. */
const [STAY, ROUND] = [10, 90];
/** What the language says of a fault in the code, and a path in the data. */
const CODE_WORDS =
  /undefined|\bnull\b|is not a function|is not iterable|\[object|was removed|\w\[\d+\]|counted from 0/;

async function addClip(page) {
  await page.getByRole("banner").getByText("Animate").click();
  await press(page, "Add clip");
  await page.keyboard.press("Escape");
  return "clips";
}

async function addSocket(page) {
  await page.getByLabel("Filter bones").fill("tip");
  await page.getByRole("treeitem", { name: "tip" }).click();
  await press(page, "Add socket");
  return "sockets";
}

const example = (path) => () => {
  const [name] = path.split("/");
  cpSync(examplePath(name), folder.at(name), { recursive: true });
  return folder.open(path);
};

const FILES = [
  [
    "sprites",
    example("cards/cards.cel.json"),
    addClip,
    ["Animate", "Animate", "Animate", "States", "Animate", "Set up"],
  ],
  [
    "linked art",
    () => folder.open("art.aseprite", { "art.aseprite": asepriteOf({ a: [1, 2, 3], b: [4, 5] }) }),
    addClip,
    ["Animate", "Animate", "States"],
  ],
  ["a skeleton with a graph", example("fox/fox.cel.json"), addClip, ["Animate", "Set up", "States"]],
  ["a model", () => folder.open("rig.glb", { "rig.glb": new Model().glb() }), addSocket, []],
];

/** Takes random actions on a page, and checks each against what its undo step held before. */
class Run {
  log = [];

  constructor(page, seed) {
    this.page = page;
    this.act = actionsOn(page, random(Math.imul(seed, 0x9e3779b1)));
  }

  async start() {
    await this.page.locator("main.workspace").waitFor();
    await this.page.evaluate(install);
    this.jsonByStep = new Map();
    return this.look();
  }

  async look(mostSteps = 0) {
    const view = await this.page.evaluate(() => window.look());
    const { json, step, newSteps, isDragging, messages } = view;
    expect(newSteps, "new steps to undo").toBeLessThanOrEqual(mostSteps + Number(this.view?.isPending ?? 0));
    expect(messages.filter((message) => CODE_WORDS.test(message))).toEqual([]);
    if (!isDragging) {
      expect(JSON.parse(json), "the data at this step").toEqual(
        JSON.parse(this.jsonByStep.get(step) ?? json),
      );
      this.jsonByStep.set(step, json);
    }
    this.view = view;
    return view;
  }

  async takeAction() {
    const { words, steps } = await this.act(this.view);
    this.log.push(words);
    await this.look(steps);
  }

  async switchTo(mode) {
    if (!this.view.hasDialog) {
      await this.page.getByRole("banner").getByText(mode, { exact: true }).click();
      this.log.push(`switch to ${mode}`);
      await this.look();
    }
  }

  /** Leaves any dialog, field or tool. */
  async settle() {
    do {
      await this.page.keyboard.press("Escape");
    } while ((await this.look()).hasDialog);
    await this.page.locator(".file-title").click();
    return this.look();
  }

  async undoAndRedoAll() {
    const { depth, json } = await this.settle();
    for (const [keys, end] of [
      ["Control+Z", 0],
      ["Control+Y", depth],
    ]) {
      for (let count = 0; count < depth; count++) await this.page.keyboard.press(keys);
      expect((await this.look()).depth).toBe(end);
    }
    expect(this.view.json).toBe(json);
  }

  async reload() {
    await expect.poll(async () => (await this.look()).isKept, PATIENT).toBe(true);
    const { json } = this.view;
    await this.page.reload();
    expect(JSON.parse((await this.start()).json), "the data after a reload").toEqual(JSON.parse(json));
  }

  async editPlainly(edit) {
    const before = JSON.parse(this.view.json);
    const list = await edit(this.page);
    expect(JSON.parse((await this.look(1)).json)[list]).toHaveLength((before[list]?.length ?? 0) + 1);
    await this.page.getByRole("button", { name: /^Undo / }).click();
    expect(JSON.parse((await this.look()).json)).toEqual(before);
    await this.page.getByRole("button", { name: /^Redo / }).click();
    await this.look();
  }

  async save(name) {
    const { json } = this.view;
    await this.page.keyboard.press("Control+Shift+S");
    await type(this.page.getByRole("dialog"), "Name", name);
    await told(this.page, `Saved ${name}`);
    const path = folder.at(name);
    const { clips, skeleton, machines, sockets } = JSON.parse(json);
    const written = name.endsWith(".bake.json")
      ? JSON.parse(readFileSync(path))
      : (await load(path)).toJSON();
    expect([written.clips, written.skeleton, written.machines, written.sockets]).toEqual([
      clips,
      skeleton,
      machines,
      sockets,
    ]);
  }
}

test.for(FILES)(
  "random actions on %s",
  { timeout: 60_000 + 1000 * RUNS },
  async ([title, open, edit, modes]) => {
    const page = await open();
    const index = FILES.findIndex(([other]) => other === title);
    page.removeAllListeners("dialog");
    page.on("dialog", (question) => question.accept());
    page.on("filechooser", (chooser) => chooser.setFiles([]).catch(() => {}));
    const run = new Run(page, SEED * FILES.length + index);
    try {
      await run.start();
      for (let count = 1; count <= RUNS; count++) {
        if (count % STAY === 1 && modes.length > 0)
          await run.switchTo(modes[Math.floor(count / STAY) % modes.length]);
        await run.takeAction();
        if (count % ROUND === 0 || count === RUNS) {
          await run.undoAndRedoAll();
          await run.editPlainly(edit);
          await run.reload();
        }
      }
      await run.save(`saved-${index}${edit === addSocket ? ".bake.json" : ".celz"}`);
    } catch (error) {
      console.error(
        `SEED=${SEED}, after ${run.log.length} actions. The last were:\n${run.log.slice(-8).join("\n")}`,
      );
      await run.settle().catch(() => {});
      throw error;
    }
  },
);
