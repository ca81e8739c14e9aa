// What an export does to the data, and what is said of it.
import { AnimationData, Player, StateMachine } from "celwork";
import { load } from "celwork/node";
import { expect, test } from "vitest";
import { fitCanvas } from "../../studio/export/fit-canvas.js";
import { shownData } from "../../studio/export/shown-data.js";
import { Editor } from "../../studio/state/editor.js";
import { StudioState } from "../../studio/state/studio-state.js";
import { image } from "../support/data.js";

const frames = [{ image: "dot" }];
const dataOf = (fields) =>
  new AnimationData({ celwork: 2, images: { dot: "dot.png" }, ...fields }, { "dot.png": image(2, 2) });
const editorOf = (data) => new Editor(data, { name: "test.cel.json" });

test("fitting the canvas moves bones, layers and their children by the same amount", async () => {
  const data = await load(new URL("../../examples/fox/fox.cel.json", import.meta.url));
  const [picture] = data.images.names;
  const { layers, name } = data.clips.get(0);
  for (const [own, parent] of [["free"], ["child", "free"], ["held", "chest"]]) {
    layers.add({ name: own, parent, origin: [3, 4], frames: [{ image: picture }] });
  }
  const places = () => {
    const player = new Player(data);
    player.play(name);
    const { bones, layers } = player.showing;
    return [...bones, ...layers].map(({ matrix }) => [matrix[4], matrix[5]]);
  };
  const before = places();
  editorOf(data).edit("fit", fitCanvas({ x: -30, y: -7, width: 500, height: 500 }));
  expect(places()).toEqual(before.map(([x, y]) => [expect.closeTo(x + 30, 2), expect.closeTo(y + 7, 2)]));
});

test("data without its hidden layers keeps its times and a graph that runs, and eyes outlast a reload", () => {
  const layers = [
    { name: "body", frames },
    { name: "glow", frames, duration: 300 },
  ];
  const spec = {
    clips: [{ name: "a", next: "a", layers }],
    machines: {
      hero: {
        start: "a",
        states: { a: { clip: "a" } },
        layers: { top: { mask: ["body", "glow"], states: {} } },
      },
    },
  };
  const editor = editorOf(dataOf(spec));
  editor.switchedLayers.value = new Set([editor.data.clips.get(0).layers.get("glow")]);
  editor.replace("reload", dataOf(spec).checkpoint());
  const data = shownData(editor);
  expect([data.clips.get(0).layers.count, data.clips.get(0).length]).toEqual([1, 300]);
  expect(new StateMachine(new Player(data), "hero").state).toBe("a");
});

test("a warning is in the dialog's words, and goes with the next edit unless its cause lasts", () => {
  const studio = new StudioState();
  const editor = editorOf(dataOf({ clips: [{ name: "a", layers: [] }] }));
  const shown = () => studio.notices.list.value.flatMap(({ lines }) => lines);
  studio.setWork(editor);
  studio.notices.warn(["clips[0]: choose fewer with --fps"]);
  studio.notices.warn(["The disk is full."], "disk");
  expect(shown()).toEqual(["Clip “a”: choose fewer with the frame rate", "The disk is full."]);
  editor.edit("turn", (data) => data.clips.get(0).set("heading", 90));
  expect(shown()).toEqual(["The disk is full."]);
});
