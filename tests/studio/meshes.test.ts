import { AnimationData } from "celwork";
import { expect, test } from "vitest";
import { shapeAt } from "../../studio/mesh/shape.js";
import { bindAutomatically } from "../../studio/mesh/weights/binding.js";
import { expectNear, keys } from "../skeleton/figures.js";
import {
  BODY,
  chunks,
  drawn,
  figure,
  LEGS,
  restOf,
  specOf,
  TROUSERS,
  traced,
  verticesOf,
} from "./mesh-figures.js";
import { answer, openFiles, pngOf, press, saved, type, useStudio } from "./support.js";

const studio = useStudio();

function trousers() {
  const kick = { bones: { right: { rotation: keys([0, -40]) } } };
  return figure(TROUSERS, { bones: LEGS, place: { y: 45 }, clips: { kick } });
}

function bound() {
  const data = traced(trousers(), 40);
  bindAutomatically(
    data,
    shapeAt(data, BODY),
    restOf(data),
    LEGS.map(({ name }) => name),
  );
  return data;
}

/** Opens data in a mode, with a tool on the trousers. Places are in clip space. */
async function open(data, mode, key) {
  const page = await studio.open();
  page.setDefaultTimeout(20_000);
  const json = JSON.stringify({ ...data.toJSON(), images: { art: "art.png" } });
  await openFiles(page, [
    { name: "legs.cel.json", mimeType: "application/json", buffer: Buffer.from(json) },
    { name: "art.png", mimeType: "image/png", buffer: await pngOf(TROUSERS) },
  ]);
  await page.getByRole("radio", { name: mode }).check();
  const view = page.getByRole("region", { name: "Viewport" });
  await press(view, "Fit in view");
  await press(view, key === "m" ? "Edit mesh" : "Paint weights");
  const origin = await view.locator(".anchor").boundingBox();
  const zoom = Number.parseFloat(await view.locator(".zoom").textContent()) / 100;
  const place = ([x, y]) => [origin.x + origin.width / 2 + x * zoom, origin.y + origin.height / 2 + y * zoom];
  const pointer = {
    click: (at) => page.mouse.click(...place(at)),
    dblclick: (at) => page.mouse.dblclick(...place(at)),
    async drag(from, to, { cancels = false } = {}) {
      await page.mouse.move(...place(from));
      await page.mouse.down();
      await page.mouse.move(...place(to), { steps: 3 });
      if (cancels) await page.keyboard.press("Escape");
      await page.mouse.up();
    },
  };
  await pointer.click([-20, -35]);
  const now = async () =>
    new AnimationData({ ...(await saved(page)), images: { art: "art" } }, { art: TROUSERS });
  return { page, pointer, now, place, zoom };
}

const shifted = ([x, y], across, down) => [x + across, y + down];
const nearest = (points, [x, y]) => {
  const gaps = points.map(([a, b]) => Math.hypot(a - x, b - y));
  return gaps.indexOf(Math.min(...gaps));
};
const weightOf = (data, vertex, bone) => {
  const { bones, weights } = specOf(data);
  return chunks(weights[vertex], 4).find(([index]) => bones[index] === bone)?.[3] ?? 0;
};
/** Where the picture has the texture of each vertex. */
const texturePlaces = (data) => chunks(specOf(data).uvs, 2).map(([u, v]) => [80 * u - 40, 120 * v - 60]);

test("a picture is traced, its vertices are added, moved and removed, and it becomes a picture again", async () => {
  const { page, pointer, now } = await open(trousers(), "Set up", "m");
  const slider = await page.getByRole("slider", { name: "Detail" }).boundingBox();
  const shownCount = async () =>
    (await page.locator(".wireframe .all").getAttribute("d")).split("M").length - 1;
  await page.mouse.move(slider.x + slider.width / 2, slider.y + slider.height / 2);
  await page.mouse.down();
  await page.mouse.move(slider.x + slider.width * 0.8, slider.y + slider.height / 2);
  const many = await shownCount();
  await page.mouse.move(slider.x + slider.width * 0.25, slider.y + slider.height / 2);
  expect(await shownCount()).toBeLessThan(many / 3);
  await page.mouse.up();
  await page.keyboard.press("Control+Z");
  await press(page, "Trace");
  const first = verticesOf(await now());

  const spot = [
    [-18, -40],
    [0, -32],
    [18, -45],
  ].find((at) => Math.hypot(...shifted(first[nearest(first, at)], -at[0], -at[1])) > 5);
  await pointer.dblclick(spot);
  await pointer.drag(spot, shifted(spot, 3, 4));
  await pointer.drag(shifted(spot, 3, 4), shifted(spot, -4, 1), { cancels: true });
  await page.keyboard.press("ArrowLeft");
  let data = await now();
  expectNear(verticesOf(data).flat(), [...first, shifted(spot, 2, 4)].flat(), 0.8);
  expectNear(texturePlaces(data).flat(), verticesOf(data).flat(), 0.01);

  await page.getByRole("switch", { name: "Stretch" }).check();
  await pointer.drag([-55, 41.5], [55, 68]);
  await page.keyboard.press("Shift+ArrowDown");
  const stretched = await now();
  expect(specOf(stretched).uvs).toEqual(specOf(data).uvs);
  expectNear(
    verticesOf(stretched).flat(),
    verticesOf(data).flatMap(([x, y]) => [x, y > 41.5 ? y + 10 : y]),
    0.01,
  );

  await page.keyboard.press("Control+Z");
  await pointer.click([55, 0]);
  await pointer.click(verticesOf(data).at(-1));
  await page.keyboard.press("Delete");
  expect(verticesOf(await now())).toEqual(first);
  await press(page, "Back to picture");
  data = await now();
  expect(specOf(data)).toEqual({ type: "picture", sprite: "body", y: 45 });
});

test("a mesh is bound by a guess and by clicks, and its weights are painted and typed", async () => {
  const start = traced(trousers(), 40);
  const { page, pointer, now, place } = await open(start, "Set up", "w");
  const rest = verticesOf(start);
  await press(page, "Automatic weights");
  await page.getByRole("radio", { name: "Bind", exact: true }).check();
  await pointer.click([9, 36]);
  let data = await now();
  expect(specOf(data).bones).toEqual(["left", "left shin", "right"]);
  await pointer.click([9, 36]);
  const automatic = await now();
  const foot = nearest(rest, [22, 50]);
  expect(weightOf(automatic, foot, "right shin")).toBeGreaterThan(0.9);

  const heatAt = (at) =>
    page.locator(".heat-map").evaluate((canvas, [x, y]) => {
      const { left, top } = canvas.getBoundingClientRect();
      return [...canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data];
    }, place(at));
  const [hot, cold] = [await heatAt([20, 50]), await heatAt([-20, 50])];
  expect([hot[0] > 200 && hot[2] < 60, cold[0] < 60 && cold[2] > 120]).toEqual([true, true]);

  await page.getByRole("radio", { name: "Add", exact: true }).check();
  await type(page, "Strength", "50");
  await page.keyboard.down("Control");
  await pointer.click([-30, -2]);
  await page.keyboard.up("Control");
  await pointer.drag(shifted(rest[foot], -4, 0), shifted(rest[foot], 4, 0));
  data = await now();
  expect(weightOf(data, foot, "left")).toBeCloseTo(0.5, 1);
  expect(weightOf(data, nearest(rest, [22, -10]), "left")).toBe(
    weightOf(automatic, nearest(rest, [22, -10]), "left"),
  );
  expectNear(verticesOf(data).flat(), rest.flat(), 0.01);
  await page.keyboard.press("Control+Z");
  expect(specOf(await now())).toEqual(specOf(automatic));

  await page.getByRole("radio", { name: "Select", exact: true }).check();
  await pointer.click(rest[foot]);
  await type(page, "Weight of left shin", "30");
  data = await now();
  expect(weightOf(data, foot, "left shin")).toBe(0.3);
  expect(weightOf(data, foot, "right shin")).toBeCloseTo(0.7 * weightOf(automatic, foot, "right shin"), 3);
});

test("in a clip, a drag keys the deform of a weighted mesh, and a brush bends it without moving the set-up pose", async () => {
  const start = bound();
  start.clips.remove("rest");
  const { page, pointer, now } = await open(start, "Animate", "m");
  const withRest = async () => {
    const data = await now();
    data.clips.add({ name: "rest", timeline: { duration: 0 }, layers: [] });
    return data;
  };
  const [posed, rest] = [verticesOf(start, "kick"), verticesOf(bound())];
  const knee = nearest(rest, [33, 16]);
  await page.keyboard.press("End");
  await pointer.drag(posed[knee], shifted(posed[knee], 12, -7));
  let data = await withRest();
  const [{ deform }] = data.clips.get("kick").timeline.get("attachments");
  expect(deform.map(({ at }) => at)).toEqual([0, 1000]);
  expectNear(
    verticesOf(data, "kick", 500).flat(),
    posed.with(knee, shifted(posed[knee], 6, -3.5)).flat(),
    0.6,
  );
  expectNear(verticesOf(data).flat(), rest.flat(), 0.001);

  // With a vertex selected, Delete must not reach the timeline.
  await page.keyboard.press("Delete");
  await page.keyboard.press("Escape");
  await page.keyboard.press("w");
  await page.keyboard.press("Home");
  await page.getByRole("radio", { name: "hips" }).check();
  await type(page, "Strength", "100");
  const foot = nearest(rest, [22, 50]);
  await pointer.click(posed[foot]);
  data = await withRest();
  expect(weightOf(data, foot, "hips")).toBeGreaterThan(0.98);
  expectNear(verticesOf(data, "kick")[foot], rest[foot], 1);
  expectNear(verticesOf(data).flat(), rest.flat(), 0.01);

  await page.keyboard.press("m");
  await press(page, "Back to picture");
  await page.getByRole("dialog").getByText("It will lose its weights and 2 deform keys.").waitFor();
  await answer(page, "Cancel");
});

test("the same handles edit a box that a slot shows", async () => {
  const start = trousers();
  start.skeleton.slots.add({ name: "hurt", bone: "hips", attachment: "hurt" });
  const attachments = start.skeleton.skins.get("default").attachments("hurt");
  attachments.set("hurt", { type: "box", vertices: [-20, 20, 20, 20, 20, 80] });
  const { page, pointer, now } = await open(start, "Set up", "m");
  await page.getByRole("radio", { name: "Animate" }).check();
  await page.getByRole("treeitem", { name: "hurt" }).click();
  await page.getByRole("radio", { name: "Set up" }).check();
  await page.keyboard.press("m");
  await pointer.dblclick([-20, 35]);
  await pointer.drag([20, -25], [30, -15]);
  const { vertices } = (await now()).skeleton.skins.get("default").attachments("hurt").get("hurt");
  expectNear(vertices, [-20, 20, 30, 30, 20, 80, -20, 80], 0.6);
});

test("G, R and S move vertices softly, with auto-key off for the whole clip, and a deform key can be retimed", async () => {
  const start = bound();
  start.clips.remove("rest");
  const { page, pointer, now, place } = await open(start, "Animate", "m");
  const posed = verticesOf(start, "kick");
  const sweep = async (key, from, to) => {
    await page.mouse.move(...place(from));
    await page.keyboard.press(key);
    await page.mouse.move(...place(to), { steps: 2 });
    await page.keyboard.press("Enter");
  };
  const held = nearest(posed, [-38, -20]);
  await page.keyboard.press("Home");
  await type(page, "Softness", "30");
  await pointer.click(posed[held]);
  await page.keyboard.press("A");
  await sweep("g", [0, 0], [-10, 0]);
  const soft = await now();
  for (const time of [0, 700]) {
    const moves = verticesOf(soft, "kick", time).map(([x], at) => posed[at][0] - x);
    const gaps = posed.map(([x, y]) => Math.hypot(x - posed[held][0], y - posed[held][1]));
    expect(moves[held]).toBeCloseTo(10, -0.3);
    expect(moves.filter((move, at) => gaps[at] > 30 && Math.abs(move) > 0.01)).toEqual([]);
    expect(moves.some((move) => move > 0.2 && move < 9)).toBe(true);
  }

  for (const key of ["Control+z", "A", "End", "Control+a"]) await page.keyboard.press(key);
  const middle = [0, 1].map((axis) => posed.reduce((sum, point) => sum + point[axis], 0) / posed.length);
  await sweep("r", shifted(middle, 60, 0), shifted(middle, 0, 60));
  await sweep("s", shifted(middle, 60, 0), shifted(middle, 30, 0));
  const turned = posed.map(([x, y]) => shifted(middle, (middle[1] - y) / 2, (x - middle[0]) / 2));
  const timeline = page.getByRole("region", { name: "Timeline" });
  await timeline.getByRole("button", { name: "body, slot", exact: true }).click();
  await timeline.locator(".sheet").focus();
  await page.keyboard.press("ArrowLeft");
  await type(timeline.locator(".key-panel"), "Time", "600");
  expectNear(verticesOf(await now(), "kick", 600).flat(), turned.flat(), 1.5);
});

test("a new clipping masks its picture, and is shaped by its vertices", async () => {
  const { page, pointer, now } = await open(trousers(), "Set up", "m");
  await page.keyboard.press("v");
  await press(page, "Add");
  await page.getByRole("menuitem", { name: "Clipping" }).click();
  await page.keyboard.press("Enter");
  await page.keyboard.press("m");
  await pointer.drag([-40, 60], [-40, 0]);
  await pointer.drag([40, 60], [40, 0]);
  const [whole, clipped] = [drawn(trousers(), 160), drawn(await now(), 160)];
  const rows = (pixels, from, to) =>
    pixels.subarray(4 * 160 * from, 4 * 160 * to).filter((_, at) => at % 4 === 3);
  expect(rows(clipped, 22, 78)).toEqual(rows(whole, 22, 78));
  expect([whole, clipped].map((pixels) => rows(pixels, 82, 160).some(Boolean))).toEqual([true, false]);
});
