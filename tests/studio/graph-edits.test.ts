import { Player, StateMachine } from "celwork";
import { load } from "celwork/node";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Editor } from "../../studio/state/editor.js";
import { StudioState } from "../../studio/state/studio-state.js";
import {
  addNode,
  connect,
  layerCommands,
  renameNode,
  renameParameter,
} from "../../studio/states/commands.js";
import { arrowsOf } from "../../studio/states/diagram/arrows.js";
import { GraphEditor } from "../../studio/states/graph-editor.js";
import { copyStates, pasteStates } from "../../studio/states/model/copying.js";
import { arrange, NODE } from "../../studio/states/model/layout.js";
import { filtered } from "../../studio/states/model/records.js";
import { changeKind, removeParts } from "../../studio/states/model/state-edits.js";

const fox = await load(new URL("../../examples/fox/fox.cel.json", import.meta.url));
const NAMES = ["a", "idle", "speed", "constructor", "__proto__", "7", "a/b", "*", ""];
const REFUSALS = /needs a name|is called|cannot be|must stay|without end|at most/;

test("any run of edits leaves a graph that runs, and is undone to the bit", () => {
  const first = fox.checkpoint();
  const whole = fc.nat(1000);
  let made = 0;
  fc.assert(
    fc.property(fc.array(fc.tuple(whole, whole, whole), { minLength: 25, maxLength: 25 }), (steps) => {
      fox.restore(first);
      const editor = new Editor(fox, { name: "fox" });
      const graphs = GraphEditor.of(editor, new StudioState());
      for (const [action, one, other] of steps) {
        const { layer, path } = graphs.selection.value;
        const { params = {}, layers = {} } = graphs.graph.value;
        const pick = (list, number) => list[number % list.length];
        const [states, nodes] = [Object.keys(graphs.level.value.states), [...graphs.places.value.keys()]];
        const [state, param, name] = [pick(states, one), pick(Object.keys(params), one), pick(NAMES, other)];
        const edit = (change) => graphs.edit("edit", (graph, level) => void change(graph, level));
        const kind = pick(["clip", "blend", "states", "states", "nothing"], other);
        const actions = [
          () => addNode(graphs, pick([undefined, "walk", "shoot"], one)),
          () => state && connect(graphs, pick(nodes, other), state),
          () => state && renameNode(graphs, state, name),
          () => param && renameParameter(graphs, param, name),
          () => edit((graph) => (graph.params = filtered(graph.params, (each) => each !== param))),
          () => edit((_, level) => removeParts(level, [state], [other % 4])),
          () => state && edit((graph, level) => changeKind(graph, level, state, kind, fox)),
          () =>
            edit((graph, level) => pasteStates(graph, level, copyStates(graph, level, nodes.slice(one % 3)))),
          () => graphs.select({ path: state && other % 3 ? [...path, state] : [] }),
          () => graphs.select({ layer: pick([undefined, ...Object.keys(layers)], one), path: [] }),
          () =>
            pick(
              layer === undefined ? [layerCommands(graphs).add] : [layerCommands(graphs).rename],
              one,
            )(name),
        ];
        try {
          pick(actions, action)();
        } catch (error) {
          expect(error.message).toMatch(REFUSALS);
        }
        const player = new Player(fox);
        new StateMachine(player, "fox");
        player.update(0);
        player.dispose();
      }
      for (; editor.history.done.value.length > 0; made++) editor.undo();
      expect(fox.checkpoint().spec).toEqual(first.spec);
    }),
    { numRuns: 6 },
  );
  expect(made).toBeGreaterThan(40);
});

const overlap = ([x, y], [otherX, otherY], width, height) =>
  Math.abs(x - otherX) < width && Math.abs(y - otherY) < height;

test("a layout keeps the nodes of any graph apart", () => {
  const links = fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 60, size: "max" });
  fc.assert(
    fc.property(fc.oneof(fc.integer({ min: 1, max: 20 }), fc.constant(210)), links, (count, pairs) => {
      const states = Object.fromEntries(Array.from({ length: count }, (_, index) => [`s${index}`, {}]));
      const transitions = pairs.map(([from, to]) => ({
        from: from % 7 ? `s${from % count}` : "*",
        to: `s${to % count}`,
      }));
      const places = [...arrange({ start: "s0", states, transitions }).values()];
      expect(places.flat().filter(Number.isFinite)).toHaveLength(2 * (count + 1));
      expect(
        places.filter((one) =>
          places.some((other) => other !== one && overlap(one, other, NODE.width, NODE.height)),
        ),
      ).toEqual([]);
    }),
    { numRuns: 15 },
  );
});

test("the labels of arrows between two states never cover each other, and an arrow goes round a state in its way", () => {
  const transitions = ["ab", "ba", "ab", "aa", "aa"].map(([from, to]) => ({ from, to }));
  for (let degrees = 0; degrees < 360; degrees += 15) {
    const far = [Math.cos, Math.sin].map((part) => 300 * part((degrees * Math.PI) / 180));
    const labels = arrowsOf(transitions, new Map(Object.entries({ a: [0, 0], b: far }))).map(
      ({ label }) => label,
    );
    for (const [one, other] of ["01", "02", "12", "34"]) {
      expect(overlap(labels[one], labels[other], 124, 19), `${degrees}°`).toBe(false);
    }
  }
  const inRow = new Map(Object.entries({ a: [0, 0], between: [300, 0], b: [600, 0] }));
  expect(Math.abs(arrowsOf([transitions[0]], inRow)[0].label[1])).toBeGreaterThan(NODE.height / 2 + 10);
});
