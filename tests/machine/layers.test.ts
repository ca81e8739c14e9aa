import { Player, Stage } from "celwork";
import { SoftwareRenderer } from "celwork/software";
import { describe, expect, test } from "vitest";
import { expectFault } from "../rig/support.js";
import { dataOf, image } from "../support/data.js";
import { KINDS, running, STATES } from "./support.js";

const UPPER = {
  mask: ["arm"],
  fadeOut: 100,
  weight: "strength",
  states: { attack: STATES.attack },
  transitions: [{ from: "*", to: "attack", when: { strike: true } }],
};
const GRAPH = { params: { strike: "trigger", strength: 1 }, start: "walk", layers: { upper: UPPER } };

describe.each(["sprite", "skeleton", "rig"])("a one-shot layer on a %s", (name) => {
  const { make, xs } = KINDS[name];
  const expectAt = (player, time, expected) => {
    player.update(time);
    expect(xs(player)).toEqual(expected.map((x) => expect.closeTo(x, 4)));
  };

  test("plays over what its mask names, and lets go by itself", () => {
    const { player, machine } = running(GRAPH, make());
    const left = [];
    machine.on("exit", ({ state, layer, time }) => left.push([state, layer, time]));
    machine.layer("upper").on("event", ({ time }) => left.push(time));
    machine.trigger("strike", { at: 20 });
    expectAt(player, 140, [7, 4]);
    expect([machine.state, machine.stateOf("upper")]).toEqual(["walk", "attack"]);
    machine.set("strength", 0.5);
    expectAt(player, 140, [7, 5.5]);
    machine.set("strength", 1);
    expectAt(player, 310, [15.5, (15.5 + 8) / 2]);
    expectAt(player, 400, [4, 4]);
    expect([machine.stateOf("upper"), left]).toEqual([undefined, [140, ["attack", "upper", 260]]]);
  });

  test("lets go of a loop over the crossfade to a state without a clip", () => {
    const upper = {
      mask: ["arm"],
      states: { aim: { clip: "run", loop: true }, off: {} },
      transitions: [
        { from: "*", to: "aim", when: { aims: true } },
        { from: "aim", to: "off", when: { aims: false }, crossfade: 100 },
      ],
    };
    const { player, machine } = running({ params: { aims: true }, layers: { upper } }, make());
    machine.set("aims", false, { at: 190 });
    expectAt(player, 240, [0, 8]);
    expectAt(player, 290, [0, 0]);
  });

  test("obeys the player's speed and pauses, but not the speed of the state below it", () => {
    const { player, machine } = running({ ...GRAPH, states: { walk: { clip: "walk", speed: 0.5 } } }, make());
    machine.trigger("strike");
    player.speed = 2;
    expectAt(player, 60, [3, 4]);
    player.pause();
    expectAt(player, 1000, [3, 4]);
    player.resume();
    expectAt(player, 1030, [4.5, 6]);
  });
});

describe("addLayer on a plain sprite", () => {
  const sheet = image(3, 1, (x) => [x === 0, x === 1, x === 2, 1].map((on) => 255 * Number(on)));
  const dot = (colour, duration = undefined) => ({ image: "sheet", rect: [colour, 0, 1, 1], duration });
  const data = dataOf(
    {
      clips: [
        {
          name: "stand",
          layers: [
            { name: "legs", frames: [dot(0)] },
            { name: "torso", origin: [1, 0], frames: [dot(0)] },
          ],
        },
        {
          name: "shoot",
          layers: [
            { name: "legs", frames: [dot(1)] },
            { name: "torso", origin: [1, 0], frames: [dot(1, 100), dot(2, 100)], playlist: {} },
            {
              name: "gun",
              parent: "torso",
              origin: [1, 0],
              frames: [{ ...dot(2), sockets: { muzzle: [1, 0] } }],
            },
          ],
        },
        {
          name: "sway",
          layers: [
            {
              name: "torso",
              frames: [dot(1)],
              path: {
                points: [
                  [5, 0],
                  [9, 0],
                ],
                duration: 400,
              },
            },
          ],
        },
        { name: "far", layers: [{ name: "gun", origin: [-5000, 0], frames: [dot(1)] }] },
      ],
      celwork: 2,
    },
    sheet,
  );

  function onStage(options = {}) {
    const stage = new Stage({ width: 4, height: 1 });
    const renderer = new SoftwareRenderer();
    const player = stage.add(new Player(data, options));
    const at = (time) => {
      stage.update(time);
      stage.draw(renderer);
      const { data } = renderer.toImage();
      return [0, 1, 2, 3].map((x) => "rgb"[data.subarray(4 * x, 4 * x + 3).indexOf(255)] ?? ".").join("");
    };
    at(0);
    return { player, at };
  }

  test("replaces the layers that its mask names, with their children, and moves on over a still player", () => {
    const { player, at } = onStage();
    const layer = player.addLayer({ mask: ["torso"] });
    layer.play("shoot");
    expect([at(50), at(150), player.socket("muzzle").x]).toEqual(["rgb.", "rbb.", 3]);
    layer.stop();
    expect(at(160)).toBe("rr..");
    player.addLayer().play("shoot");
    expect(at(170)).toBe("ggb.");
    player.layers[1].dispose();
    expect(at(180)).toBe("rr..");
  });

  test("adds how its clip has moved since its start", () => {
    const { player, at } = onStage();
    player.addLayer({ mode: "additive" }).play("sway");
    expect([at(0), at(200)]).toEqual(["rr..", "r..r"]);
  });

  test("brings a player into view that its own clip would leave culled", () => {
    const { player, at } = onStage({ x: 5002 });
    player.addLayer().play("far");
    expect(at(10)).toBe("..g.");
  });

  test("refuses a name that no clip has", () => {
    expectFault(() => new Player(data).addLayer({ mask: ["torzo"] }), "unknown-name", 'did you mean "torso"');
  });
});
