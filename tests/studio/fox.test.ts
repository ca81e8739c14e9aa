import { readFile } from "node:fs/promises";
import { Player, Stage } from "celwork";
import { load } from "celwork/node";
import { expect, test } from "vitest";
import { pixelsOf } from "../skeleton/figures.js";
import { Animator, DETAIL, STAGES, WALK } from "./fox-journey.js";
import { answer, examplePath, openFiles, useStudio } from "./support.js";

const studio = useStudio();

function setUpPicture(data, skin, scale) {
  const stage = new Stage({ width: 520, height: 560 });
  const player = new Player(data, { x: 320, y: 530, scaleX: scale, scaleY: scale });
  player.skin = skin;
  player.play("rest");
  stage.add(player);
  stage.update(0);
  return pixelsOf(stage).data;
}

/** The share of the drawn pixels that plainly differ. */
function difference(one, other) {
  let [drawn, unlike] = [0, 0];
  for (let at = 0; at < one.length; at += 4) {
    const gapIn = (channel) =>
      Math.abs(one[at + channel] * one[at + 3] - other[at + channel] * other[at + 3]) / 255;
    drawn += Number(one[at + 3] + other[at + 3] > 0);
    unlike += Number(Math.max(gapIn(0), gapIn(1), gapIn(2), Math.abs(one[at + 3] - other[at + 3])) > 24);
  }
  return unlike / drawn;
}

test("the gallery's fox is made from loose pictures, looks the same, and walks with its feet planted", async () => {
  const page = await studio.open();
  await page.getByRole("banner").waitFor();
  const animator = new Animator(page);
  for (const stage of STAGES) await stage(animator);
  const downloading = page.waitForEvent("download");
  await page.keyboard.press("Control+Shift+S");
  await answer(page, "Save");
  const download = await downloading;
  const [made, gallery] = await Promise.all([
    load(await download.path()),
    load(examplePath("fox/fox.cel.json")),
  ]);

  for (const data of [made, gallery]) data.clips.add({ name: "rest", timeline: { duration: 0 }, layers: [] });
  const unlike = (own, theirs) =>
    difference(setUpPicture(made, own, 1), setUpPicture(gallery, theirs, DETAIL));
  expect(unlike([], [])).toBeLessThan(0.005);
  expect(unlike(["arctic", "crowned"], ["arctic", "hat/crown"])).toBeLessThan(0.005);
  expect(unlike(["crowned"], [])).toBeGreaterThan(0.02);

  const bonesOf = (slot) => made.skeleton.skins.get("default").attachments(slot).get(slot).bones;
  expect(bonesOf("tail")).toEqual(["tail", "tail 2", "tail 3"]);
  expect(bonesOf("far-leg")).toEqual(["far-leg", "far-leg 2"]);
  const carriers = Object.fromEntries(made.skeleton.get("slots").map(({ name, bone }) => [name, bone]));
  expect(carriers).toMatchObject({
    "near-paw": "near-arm 2",
    muzzle: "far-arm 2",
    hurt: "tunic",
    crown: "head",
  });
  expect(made.skeleton.get("constraints").map(({ type }) => type)).toEqual([
    "ik",
    "ik",
    "physics",
    "physics",
  ]);

  const { duration, reach, lift } = WALK;
  const player = new Player(made);
  player.play("walk");
  const placesAt = (time, side) => {
    player.seek(time);
    const { bones, slots } = player.showing;
    const [a, b, , , x, y] = bones.find(({ name }) => name === `${side}-leg 2`).matrix;
    const shin = made.skeleton.bones.get(`${side}-leg 2`).get("length");
    const boot = slots.find(({ name }) => name === `${side}-boot`).vertices;
    return { ankle: [x + a * shin, y + b * shin], sole: [boot[4], boot[5], boot[7]] };
  };
  // The ground passes by two reaches in each half of the cycle.
  const pace = (4 * reach * DETAIL) / duration;
  for (const [side, landing] of Object.entries({ near: 0, far: duration / 2 })) {
    const first = placesAt(landing, side);
    expect(first.ankle[1]).toBeCloseTo(-14 * DETAIL, 0);
    for (let time = 25; time < duration / 2; time += 25) {
      const { ankle, sole } = placesAt(landing + time, side);
      const onGround = [ankle[0] + pace * time, ankle[1], sole[0] + pace * time, sole[1], sole[2]];
      expect(onGround).toEqual([...first.ankle, ...first.sole].map((number) => expect.closeTo(number, 0)));
    }
    expect(placesAt(landing + 0.75 * duration, side).ankle[1]).toBeCloseTo(-(14 + lift) * DETAIL, 0);
  }
  expect(made.clips.get("walk").timeline.get("events")).toEqual([
    { at: 0, name: "step" },
    { at: duration / 2, name: "step" },
  ]);

  const again = await studio.open();
  const buffer = await readFile(await download.path());
  await openFiles(again, [{ name: download.suggestedFilename(), mimeType: "application/zip", buffer }]);
  await again.getByRole("navigation", { name: "Clips" }).getByText("walk").click();
  await again.getByRole("button", { name: "near-foot, bone", exact: true }).waitFor();
});
