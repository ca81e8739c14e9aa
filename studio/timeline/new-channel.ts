import type { AnimationData, ChannelName, Clip, Layer } from "celwork";
import { pictureOf } from "./picture.js";

/** Milliseconds for a pass, in a clip that has no time of its own yet. */
const USUAL_PASS = 1000;

/** Gives a layer a channel whose effect can be seen at once, and which keeps to the clip's length. */
export function addChannel(data: AnimationData, clip: Clip, layer: Layer, name: ChannelName): void {
  const [frame] = layer.get("frames");
  const [left, top, width, height] = pictureOf(data, frame, layer.get("cells")).shown;
  const [x, y] = frame.offset ?? [0, 0];
  const center = [x + left + width / 2, y + top + height / 2];
  const ends = clip.get("next") !== undefined || (clip.length > 0 && clip.length < Infinity);
  const repeat = ends ? { repeat: 1 } : {};
  const timing = { duration: clip.period || USUAL_PASS, ...repeat };
  const side = Math.min(width, height);
  const settings = {
    playlist: repeat,
    fade: { values: [1, 0, 1], ...timing },
    cells: { width: side, height: side, ...timing },
    path: {
      points: [
        [0, 0],
        [width, 0],
      ],
      closed: true,
      ...timing,
    },
    rotate: { values: [0, 360], center, ...timing },
    scale: { values: [1, 1.5, 1], center, ...timing },
  };
  layer.update({ [name]: settings[name] });
}
