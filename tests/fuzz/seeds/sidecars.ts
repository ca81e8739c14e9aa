import { readFileSync } from "node:fs";
import { parse } from "jsonc-parser";
import { type Seed, seedOf } from "./seed.js";

const read = (name: string): Buffer =>
  readFileSync(new URL(`../../fixtures/v1-sidecar/${name}`, import.meta.url));

const SKELETON = {
  skeleton: { spine: "4.2.00" },
  bones: [{ name: "root" }, { name: "hand", parent: "root", x: 10 }],
  animations: { reach: { bones: { hand: { translate: [{ time: 0 }, { time: 1, x: 10 }] } } }, rest: {} },
};

export function sidecarSeeds(): Seed[] {
  const [text, beside] = [read("hero.aseprite.cel.json"), { "hero.aseprite": read("hero.aseprite") }];
  const ofSheet = {
    sidecar: 1,
    import: { cell: [16, 16], frameDuration: 50 },
    clips: {
      a: { take: "0-3", next: "b", frames: { "1,3": { event: "e" } } },
      b: { take: "7,4", aliases: ["c"] },
    },
  };
  const ofSkeleton = {
    sidecar: 1,
    sockets: { grip: { bone: "hand", offset: [1, 2, 3] } },
    boxes: { fist: { bone: "hand", rect: [0, 0, 4, 6] }, feet: [0, 0, 1, 1] },
    clips: { reach: { next: "rest", events: [{ at: 250, name: "grab" }] }, rest: { once: true } },
  };
  return [
    seedOf("hero.aseprite.cel.json", text, beside),
    seedOf("hero.aseprite.cel.json", parse(text.toString()), beside),
    seedOf("sheet.png.cel.json", ofSheet),
    seedOf("arm.json.cel.json", ofSkeleton, { "arm.json": Buffer.from(JSON.stringify(SKELETON)) }),
  ];
}
