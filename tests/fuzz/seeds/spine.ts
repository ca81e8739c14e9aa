import { ATLAS, animated, everything, FIRE, VERSIONS } from "../../spine/support.js";
import { type Seed, seedOf } from "./seed.js";

export function spineSeeds(): Seed[] {
  const go = {
    attachments: { default: { hand: { hero: { sequence: [{ mode: "pingpong", index: 1, delay: 0.1 }] } } } },
    physics: { "": { wind: [{ value: 4 }], reset: [{ time: 1 }] } },
  };
  const physics = [{ name: "sway", bone: "arm", rotate: 1, damping: 0.9, windGlobal: true }];
  const beside = { "hero.atlas": Buffer.from(ATLAS.replace("10,3", "64,32")) };
  const files = [...VERSIONS.map(everything), animated("4.2.43", go, { physics }, FIRE)];
  return files.map((file) => seedOf("hero.json", file, beside));
}
