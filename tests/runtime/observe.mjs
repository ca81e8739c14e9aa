// Plain JavaScript, so that a process with nothing but the runtime can run it too.
import { createHash } from "node:crypto";
import { Player, Stage } from "celwork/runtime";
import { SoftwareRenderer } from "celwork/software";

/** All that a game can see of some data as each clip plays and then fades into the next. */
export function observe(data, { clips, sockets = [], boxes = [] }) {
  const seen = [];
  const renderer = new SoftwareRenderer();
  clips.forEach((clip, index) => {
    const stage = new Stage({ width: 96, height: 96, background: "#345" });
    const player = stage.add(new Player(data, { x: 20.25, y: 16, rotation: 7 * index, heading: 100 }));
    const other = stage.add(new Player(data, { x: 24, y: 12, scaleX: 1.5, tint: "#ffc080" }));
    for (const type of ["event", "frame", "loop", "end"]) player.on(type, (event) => seen.push(event));
    for (const box of boxes) stage.onOverlap(box, box, ({ time }) => seen.push(["overlap", time]));
    player.play(clip, { startTime: 0 });
    other.play(clips[0], { startTime: 0 });
    for (const time of [0, 130, 400, 777, 850, 1500, 5000]) {
      stage.update(time);
      stage.draw(renderer);
      seen.push({
        picture: createHash("sha1").update(renderer.toImage().data).digest("hex"),
        showing: player.showing,
        state: player.state,
        picked: stage.players.indexOf(stage.pick(30, 24)),
        sockets: sockets.map((name) => player.socket(name)),
        boxes: boxes.map((name) => player.box(name)),
      });
      if (time === 777) player.play(clips.at(index - 1), { crossfade: 200 });
    }
  });
  return JSON.parse(JSON.stringify(seen));
}
