import { Player, StateMachine } from "celwork";
import { load } from "celwork/node";
import { expect, test } from "vitest";

const loadFox = () => load(new URL("../../examples/fox/fox.cel.json", import.meta.url));

test("a machine tells how far each layer's state is, and each clip's share", async () => {
  const player = new Player(await loadFox());
  const machine = new StateMachine(player, {
    params: { speed: 1, shoot: "trigger" },
    start: "move",
    states: { move: { blend: { by: "speed", points: { walk: 0, run: 4 } } } },
    layers: {
      arms: {
        start: "rest",
        states: { rest: {}, shoot: { clip: "shoot" } },
        transitions: [{ from: "rest", to: "shoot", when: { shoot: true } }],
      },
    },
  });
  expect(machine.progress()).toBe(0);
  player.update(0);
  expect([machine.weights(), machine.weights("arms")]).toEqual([{ walk: 0.75, run: 0.25 }, {}]);

  // The blend's pass is 0.75 × 800 + 0.25 × 480 = 720 ms, and that of "shoot" 420 ms.
  machine.trigger("shoot", { at: 795 });
  player.update(900);
  expect(machine.progress()).toBeCloseTo(180 / 720);
  expect(machine.progress("arms")).toBeCloseTo(105 / 420);
  expect(machine.weights("arms")).toEqual({ shoot: 1 });
  player.update(5000);
  expect(machine.progress("arms")).toBe(1);
  expect(() => machine.progress("legs")).toThrow(/no layer "legs"/);
  player.dispose();
  expect(() => machine.weights()).toThrow(/disposed/);
});

test("the masks of stored graphs follow a bone that is renamed or removed", async () => {
  const data = await loadFox();
  data.skeleton.bones.add({ name: "spare", parent: "head" });
  const layers = {
    a: { mask: ["chest", "spare"], states: {} },
    b: { mask: { spare: 1, chest: 0.5 }, states: {} },
  };
  data.machines.set("masked", { start: "idle", states: { idle: { clip: "idle" } }, layers });
  data.machines.set("unchecked", { layers: { a: null, b: { mask: 3 } } });
  data.skeleton.bones.get("chest").set("name", "ribs");
  data.skeleton.bones.remove("spare");
  const { a, b } = data.machines.get("masked").layers;
  expect([a.mask, b.mask]).toEqual([["ribs"], { ribs: 0.5 }]);
  expect(new StateMachine(new Player(data), "fox").state).toBe("idle");
});
