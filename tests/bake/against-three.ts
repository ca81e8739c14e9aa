import { compareSheet } from "../../bench/bake-compare.js";
import { baked, HEADINGS, range } from "./support.js";

const LIGHT = { light: [-35, 40], intensity: 0.7, ambient: 0.3 };

/**
 * Bakes a clip in 8 headings, and has three.js draw the same frames from the same camera. `model` and `attach` are
 * the page's URLs for `rig` and `props`.
 */
export async function againstThree(browser, rig, { model, attach, props, clip, frames, pitch = 30 }) {
  const options = { clips: [clip], loop: [clip], frames, pitch, attach: props, ...LIGHT };
  const { data, size, anchor, pivot, pixelsPerUnit } = await baked(rig, options);
  const times = range(frames).map((index) => (index * rig.clip(clip).duration) / frames);
  const job = {
    model,
    attach,
    clip,
    times,
    headings: HEADINGS,
    size,
    anchor,
    pivot,
    pixelsPerUnit,
    pitch,
    ...LIGHT,
  };
  return compareSheet(data, job, Buffer.from(await browser.call("drawSheet", job), "base64"));
}
