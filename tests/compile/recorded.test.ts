import { linkSource } from "celwork/formats";
import { load } from "celwork/node";
import { expect, test } from "vitest";
import { image } from "../support/data.js";
import { artProject, BLUE, GREEN, RED, sprite } from "./support.js";

test("a game gets the clips, layers and images that were recorded in a sidecar, also once the art has changed", async () => {
  const game = artProject({ "hero.aseprite": sprite([RED, GREEN]) });
  const data = await load(game.path("art/hero.aseprite"));
  const linked = await linkSource(data);
  data.images.set(
    "cover",
    image(8, 8, () => BLUE),
  );
  data.clips.get("idle").layers.add({ delay: 50, frames: [{ image: "cover" }] });
  data.clips.add({ ...data.clips.get("walk").toJSON(), name: "pose" });
  game.write({ "art/hero.aseprite.cel.json": linked.record(data.checkpoint()).source.text });
  for (const colors of [
    [RED, GREEN],
    [RED, [9, 9, 9, 255], GREEN],
  ]) {
    game.write({ "art/hero.aseprite": sprite(colors) });
    await game.run();
    const shown = [
      await game.show("hero", "idle"),
      await game.show("hero", "idle", 60),
      await game.show("hero", "pose"),
    ];
    expect(shown).toEqual([RED, BLUE, GREEN]);
  }
});
