import { Crowd, RigData, RigPlayer } from "celwork/rig";
import { expect, test } from "vitest";

const slide = (name, from, to) => ({
  name,
  tracks: [{ bone: "root", property: "translation", times: [0, 1000], values: [from, to] }],
});
const rigOf = () =>
  new RigData({
    bones: [{ name: "root" }],
    clips: [
      slide("lie", [0, -9, 0], [0, -9, 0]),
      slide("stand", [0, 0, 0], [0, 0, 0]),
      slide("walk", [0, 0, 0], [1, 0, 0]),
    ],
  });
const placeOf = (player) => [...player.boneMatrix("root").subarray(12, 15)];

function lying() {
  const player = new RigPlayer(rigOf());
  player.play("lie");
  player.update(0);
  return player;
}

test.each([
  ["a seek", (player) => player.seek(0)],
  ["running backwards", (player) => Object.assign(player, { speed: -1 }).update(1200)],
])("a crossfade that is over does not return with %s", (_, goBack) => {
  const player = lying();
  player.play("stand", { crossfade: 200 });
  player.update(600);
  goBack(player);
  expect([player.time, placeOf(player)]).toEqual([0, [0, 0, 0]]);
});

test("a crossfade on every frame never makes the pose jump", () => {
  const player = lying();
  for (let frame = 1; frame < 40; frame++) {
    player.update(frame * 16);
    const [, before] = placeOf(player);
    player.play(frame % 2 ? "stand" : "walk", { crossfade: 300 });
    expect(placeOf(player)[1]).toBeCloseTo(before, 2);
  }
});

test("new weights keep the queue, and new options start the blend again", () => {
  const player = lying();
  player.blend({ walk: 1, stand: 1 });
  player.update(400);
  player.queue("lie");
  player.blend({ walk: 3, stand: 1 });
  expect(placeOf(player)[0]).toBeCloseTo(0.3);
  player.update(1001);
  expect(player.clip).toBe("lie");
  player.blend({ walk: 3, stand: 1 });
  player.blend({ walk: 3, stand: 1 }, { next: "lie" });
  player.update(2002);
  expect(player.clip).toBe("lie");
});

test("a start time in the past sets the phase, and is not travelled", () => {
  const crowd = new Crowd(rigOf(), { capacity: 1 });
  crowd.update(5000);
  const player = crowd.add({ rootMotion: true });
  player.play("walk", { startTime: 0 });
  crowd.update(5016);
  expect(player.travel[0]).toBeCloseTo(0.016, 6);
});

test("players stay right while a large clip is replaced again and again", () => {
  const rig = rigOf();
  const [steady, changing] = [new RigPlayer(rig), new RigPlayer(rig)];
  const times = Array.from({ length: 4000 }, (_, key) => key);
  steady.addLayer({ mask: { root: 0.5 } }).play("lie");
  for (let round = 0; round < 40; round++) {
    rig.addClip({
      name: "big",
      tracks: [
        { bone: "root", property: "translation", times, values: times.flatMap((key) => [round, key, 0]) },
      ],
    });
    changing.play("big");
    expect([placeOf(changing), placeOf(steady)]).toEqual([
      [round, 0, 0],
      [0, -4.5, 0],
    ]);
  }
});

test("a set is refused as a mask, and null as a place", () => {
  expect(() => lying().addLayer({ mask: new Set(["root"]) })).toThrow(/a list of bones/);
  expect(() => lying().place(null, 0, 0)).toThrow(/finite numbers/);
});

test("a mesh of several thousand vertices with mixed influences is skinned vertex by vertex", () => {
  const vertices = Array.from({ length: 2501 }, (_, vertex) => vertex);
  const shareOf = (vertex) => (vertex % 3) / 2;
  const mesh = {
    bone: "root",
    skin: 0,
    positions: vertices.flatMap((vertex) => [vertex, 0, 0]),
    normals: vertices.flatMap(() => [0, 0, 2]),
    joints: vertices.flatMap(() => [0, 1]),
    weights: vertices.flatMap((vertex) => [1 - shareOf(vertex), shareOf(vertex)]),
    targets: [{ positions: vertices.flatMap((vertex) => [0, 0, vertex]) }],
  };
  const bones = [{ name: "root", morphWeights: [1] }, { name: "still" }];
  const clips = [slide("lie", [0, -8, 0], [0, -8, 0])];
  const player = new RigPlayer(new RigData({ bones, skins: [{ joints: [1, 0] }], meshes: [mesh], clips }));
  player.play("lie");
  const { positions, normals } = player.skin(0);
  expect([...positions]).toEqual(vertices.flatMap((vertex) => [vertex, 0 - 8 * shareOf(vertex), vertex]));
  expect([...normals]).toEqual(vertices.flatMap(() => [0, 0, 1]));
});
