import { Player } from "celwork";
import { load } from "celwork/node";
import { expect, test } from "vitest";
import { ENTRIES, inCorpus } from "./support.js";

const SKELETONS = ENTRIES.map(({ file }) => file).filter((file) =>
  /^spine\/.*\.json$|^dragonbones\/.*ske\.json$/.test(file),
);

test.each(SKELETONS)(
  "%s stays within the reach by which it is culled, and fills a good share of it",
  async (file) => {
    const data = await load(inCorpus(file));
    const { clips, skeleton } = data.toJSON();
    const player = new Player(data);
    let [time, furthest] = [0, 0];
    clips.forEach(({ name, timeline }, index) => {
      player.skin = skeleton.skins?.[index % skeleton.skins.length]?.name;
      player.play(name, { startTime: time, crossfade: 50 });
      for (let sample = 0; sample < 12; sample++, time += (timeline?.duration ?? 0) / 12) {
        player.update(time);
        for (const { vertices } of player.showing.slots) {
          for (let at = 0; at < vertices.length; at += 2) {
            furthest = Math.max(furthest, Math.hypot(vertices[at], vertices[at + 1]));
          }
        }
      }
    });
    const reach = player.schedule.firstClip.animation.skeleton.reachOf(player, 0);
    expect(furthest).toBeLessThanOrEqual(reach);
    expect(reach).toBeLessThan(25 * furthest);
  },
);
