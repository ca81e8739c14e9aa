import { Player } from "celwork";
import { expect, test } from "vitest";
import { clipsData, failure, looping } from "../playback/support.js";
import { image } from "../support/data.js";

test("restoring a checkpoint undoes edits, for parts that are held and for players, and a later one redoes them", () => {
  const data = clipsData(looping("walk"), looping("run"));
  const [walk, player] = [data.clips.get("walk"), new Player(data)];
  player.play("walk", { startTime: 0 });
  const [before, json] = [data.checkpoint(), data.toJSON()];
  expect(data.checkpoint()).toBe(before);
  walk.name = "stroll";
  walk.layers.get(0).set("origin", [7, 0]);
  data.clips.remove("run");
  data.images.set("dot", image(1, 1));
  const after = data.checkpoint();

  data.restore(before);
  player.update(50);
  expect([data.toJSON(), walk.name, player.showing.layers[0].matrix[4]]).toEqual([json, "walk", 0]);
  data.restore(after);
  player.update(60);
  expect([data.images.get("dot").width, player.clip, player.showing.layers[0].matrix[4]]).toEqual([
    1,
    "stroll",
    7,
  ]);
});

test("only a checkpoint is restored, and not within a batch", () => {
  const data = clipsData(looping("walk"));
  expect(() => data.restore({ spec: data.toJSON() })).toThrow(failure("invalid-argument", "checkpoint"));
  expect(() => data.batch(() => data.restore(data.checkpoint()))).toThrow(
    failure("invalid-argument", "batch"),
  );
});

test("the parts of another data's checkpoints can be edited, also those that its versions share", () => {
  const [source, copy] = [clipsData(looping("walk")), clipsData(looping("other"))];
  for (const step of [1, 2, 3]) {
    source.clips.get(0).set("heading", step);
    copy.restore(source.checkpoint());
    const layer = copy.clips.get(0).layers.get(0);
    layer.frames.get(0).set("duration", 10 * step);
    layer.set("origin", [step, 0]);
    expect(copy.toJSON().clips[0]).toMatchObject({ heading: step, layers: [{ origin: [step, 0] }] });
    expect(layer.frames.get(0).get("duration")).toBe(10 * step);
  }
  expect(source.clips.get(0).layers.get(0).get("origin")).toEqual([0, 0]);
});
