import { Player } from "celwork";
import { enableSkeletons } from "celwork/skeleton";
import { expect, test } from "vitest";
import { dataOf, image } from "../support/data.js";
import { dragBy, openFiles, pngOf, press, saved, type, useStudio } from "./support.js";

enableSkeletons();
const studio = useStudio();

const keyed = (...pairs) => pairs.map(([at, value, ease]) => ({ at, value, ...(ease && { ease }) }));
const pairs = (keys) => keys?.map(({ at, value }) => [at, value]);
const skeleton = {
  bones: [{ name: "root" }, { name: "arm", parent: "root" }, { name: "leg", parent: "root" }],
};
const glow = { name: "glow", frames: [{ image: "sheet" }], fade: { values: [1, 0], duration: 1000 } };
const timeline = {
  duration: 1000,
  bones: {
    arm: { rotation: keyed([0, 0], [200, 20], [600, 60], [1000, 0]) },
    leg: { x: keyed([200, 5], [400, 10]) },
  },
};

async function fileOf(spec) {
  const sheet = `data:image/png;base64,${(await pngOf(image(8, 8))).toString("base64")}`;
  const buffer = Buffer.from(JSON.stringify({ celwork: 2, images: { sheet }, skeleton, ...spec }));
  return { name: "test.cel.json", mimeType: "application/json", buffer };
}

async function open(...clips) {
  const page = await studio.open(undefined, { width: 1280, height: 1000 });
  await openFiles(page, [await fileOf({ clips })]);
  const pane = page.getByRole("region", { name: "Timeline" });
  const ruler = pane.getByRole("slider", { name: "Playhead" });
  const row = (name) => pane.getByRole("button", { name, exact: true });
  /** Time 0 lies 10 pixels into the ruler, and the grip at the clip's end. */
  const x = async (time) => {
    const [start, end] = [
      (await ruler.boundingBox()).x + 10,
      (await pane.locator(".end-grip").boundingBox()).x,
    ];
    return start + ((end - start) * time) / Number(await ruler.getAttribute("aria-valuemax"));
  };
  const holding = async (key, action) => {
    if (key) await page.keyboard.down(key);
    await action();
    if (key) await page.keyboard.up(key);
  };
  await ruler.waitFor();
  return {
    page,
    pane,
    row,
    x,
    panel: pane.getByRole("region", { name: "Selected keys" }),
    at: async (name, time) => [await x(time), (await row(name).boundingBox()).y + 10],
    click: (place, key) => holding(key, () => page.mouse.click(...place)),
    drag: (from, to, key, beforeRelease) =>
      holding(key, async () => {
        await page.mouse.move(...from);
        await page.mouse.down();
        await page.mouse.move(...to, { steps: 2 });
        await beforeRelease?.();
        await page.mouse.up();
      }),
    async keys(...all) {
      for (const key of all) await page.keyboard.press(key);
    },
    says: (text) => expect.poll(() => pane.locator(".announcer").textContent()).toContain(text),
    playhead: async () => Number(await ruler.getAttribute("aria-valuenow")),
    scrubTo: async (time) => page.mouse.click(await x(time), (await ruler.boundingBox()).y + 4),
    clip: async (index = 0) => (await saved(page)).clips[index],
  };
}

test("keys are selected, moved, copied, scaled and removed in the dope sheet", async () => {
  const { page, pane, panel, row, x, at, click, drag, keys, says, clip } = await open({
    name: "walk",
    timeline,
    layers: [glow],
  });
  const arm = async () => pairs((await clip()).timeline.bones.arm.rotation);

  // Near another key it snaps to that, and on one of its own track it takes its place.
  await drag(await at("arm, bone", 200), await at("arm, bone", 408));
  await says("Rotation at 400 ms: 20°");
  expect(await page.getByRole("complementary").textContent()).toContain("arm");
  await drag(await at("arm, bone", 400), await at("arm, bone", 600));
  expect(await arm()).toEqual([
    [0, 0],
    [600, 20],
    [1000, 0],
  ]);
  await keys("Control+z", "Control+z");
  await says("Rotation at 200 ms: 20°");
  await drag(await at("arm, bone", 200), await at("arm, bone", 700), undefined, () => keys("Escape"));
  await drag(await at("arm, bone", 200), await at("arm, bone", 800), "Alt");
  await keys("Alt+ArrowRight", "Alt+ArrowUp");
  expect(await arm()).toEqual([
    [0, 0],
    [200, 20],
    [600, 60],
    [810, 21],
    [1000, 0],
  ]);

  await click(await at("leg, bone", 400), "Shift");
  await says("2 keys from 400 ms to 810 ms");
  await click(await at("leg, bone", 400), "Control");
  await says("Rotation at 810 ms");
  await keys("Delete");

  // A box takes both bones' keys from 200 to 600, which are then halved and turned round.
  await drag(await at("arm, bone", 100), await at("leg, bone", 700));
  await says("4 keys from 200 ms to 600 ms");
  await press(panel, "Ease in");
  await dragBy(page, pane.getByTitle("by their start"), (await x(800)) - (await x(200)), 0);
  const { bones } = (await clip()).timeline;
  expect(bones.leg.x).toEqual(keyed([700, 10, [0, 0, 0.58, 1]], [800, 5, [0.42, 0, 1, 1]]));
  expect(pairs(bones.arm.rotation)).toEqual([
    [0, 0],
    [600, 60],
    [800, 20],
    [1000, 0],
  ]);

  // A layer's key can be typed, and neither Delete nor Ctrl+D reaches the layer.
  await page.mouse.dblclick(...(await at("glow, layer", 250)));
  await says("Opacity at 250 ms: 0.75");
  await type(panel, "Time", "500");
  await type(panel, "Value", "0.2");
  await type(panel, "Easing", "bounce-out");
  expect((await clip()).layers[0].fade).toEqual({
    values: [1, 0.2, 0],
    duration: 1000,
    ease: ["linear", "bounce-out"],
  });
  await press(pane, "Remove keys");
  await keys("Delete", "Control+d");
  expect((await clip()).layers).toEqual([glow]);

  // The summary moves all that lies under it, and a key past the end lengthens the clip.
  await drag(await at("All keys", 1000), await at("All keys", 1100));
  await says("2 keys at 1.1 s");
  await dragBy(page, pane.locator(".end-grip"), (await x(1200)) - (await x(1100)), 0);
  const longer = await clip();
  expect(longer.timeline.duration).toBe(1200);
  expect(longer.layers[0].fade).toEqual({
    values: [1, 0],
    times: [0, expect.closeTo(11 / 12)],
    duration: 1200,
  });

  await row("leg, bone").click();
  await press(pane, "List only the selection");
  await keys("Control+a");
  await says("2 keys from 700 ms to 800 ms");
  expect(await row("arm, bone").count()).toBe(0);
});

test("the keyboard alone walks the keys, and copies them to another clip and file", async () => {
  const other = { name: "other", timeline: { duration: 300 }, layers: [] };
  const { page, pane, row, keys, says, playhead, scrubTo, clip } = await open(
    { name: "walk", timeline, layers: [] },
    other,
  );
  await pane.getByRole("application", { name: "Dope sheet" }).focus();
  await keys("ArrowDown", "ArrowDown", "Enter");
  await says("arm, open");
  await keys("j", "j", "Shift+J");
  expect(await playhead()).toBe(200);
  await keys("ArrowRight", "Shift+ArrowRight");
  await says("2 keys from 200 ms to 600 ms");
  await keys("Control+d", "Control+x", "Home", "ArrowDown", "Insert");
  await says("X at 0 ms: 0 px");
  expect((await clip()).timeline.bones.arm).toEqual({ x: keyed([0, 0]), rotation: keyed([0, 0], [200, 20]) });

  await page.getByRole("listbox", { name: "Clips" }).getByRole("option", { name: "other" }).click();
  await row("leg, bone").click();
  await keys("End", "Control+v");
  expect((await clip(1)).timeline).toEqual({
    duration: 700,
    bones: { leg: { rotation: keyed([300, 20], [700, 60]) } },
  });

  await openFiles(page, [await fileOf({ clips: [{ name: "bare", layers: [] }] })]);
  await row("bare still").waitFor();
  await scrubTo(0);
  await keys("Control+v");
  await says("2 keys from 0 ms to 400 ms");
  await row("arm, bone").click();
  await keys("ArrowRight", "ArrowRight");
  await says("Rotation at 400 ms: 60°");
});

test("times show and snap in frames, and events at one instant are each edited", async () => {
  const events = [
    { at: 500, name: "left" },
    { at: 500, name: "right" },
  ];
  const { page, pane, row, x, at, drag, keys, playhead, scrubTo, clip } = await open({
    name: "walk",
    timeline: { ...timeline, events },
    layers: [glow],
  });
  await pane.getByLabel("Unit of time").selectOption("other");
  await type(page.getByRole("dialog"), "Rate", "8");
  await scrubTo(270);
  await keys(".");
  expect(await playhead()).toBe(375);
  expect(await pane.getByRole("timer").textContent()).toBe("3 / 8");
  const hint = () => page.locator(".drag-hint").getByText("6 f (+1.2 f)").waitFor();
  await drag(await at("arm, bone", 600), await at("arm, bone", 780), undefined, hint);

  await row("Event left, at 4 f").dblclick();
  await type(pane, "Name of the event", "heel");
  await dragBy(page, row("Event right, at 4 f"), (await x(140)) - (await x(0)), 0);
  await press(pane, "Add event");
  await type(pane, "Name of the event", "toe");
  for (const view of ["Curves", "Keys", "Layers"]) {
    await pane.getByRole("radio", { name: view }).click();
    await pane.getByRole("slider").getByText("4 f", { exact: true }).waitFor();
    expect(
      await pane
        .locator(".bar")
        .first()
        .evaluate((bar) => bar.scrollWidth - bar.clientWidth),
    ).toBe(0);
  }
  await row("Event heel, at 4 f").click();
  await keys("Control+d", "Alt+ArrowLeft");
  await row("Event heel, at 4 f").click();
  await keys("Delete");
  const edited = await clip();
  expect(edited.events).toBeUndefined();
  expect(edited.timeline.events).toEqual([
    { at: 625, name: "right" },
    { at: 375, name: "toe" },
    { at: 250, name: "heel" },
  ]);
  expect(edited.timeline.bones.arm.rotation[2].at).toBe(750);

  await page.reload();
  await page.getByRole("button", { name: "New", exact: true }).click();
  expect(await page.getByLabel("Unit of time").inputValue()).toBe("8");
});

test("a curve is drawn as the engine plays it, and shaped by its keys, handles and presets", async () => {
  const { page, pane, panel, row, x, click, drag, keys, says, clip } = await open({
    name: "walk",
    timeline,
    layers: [glow],
  });
  await row("arm, bone").click();
  await pane.getByRole("radio", { name: "Curves" }).click();
  const graph = pane.locator(".key-graph");
  /** By the outer two labels of the value axis. */
  const y = async (value) => {
    const labels = await graph
      .locator("span")
      .evaluateAll((all) =>
        all.map((one) => [Number.parseFloat(one.textContent), Number.parseFloat(one.style.top)]),
      );
    const [[low, bottom], [high, top]] = [labels[0], labels.at(-1)];
    return (await graph.boundingBox()).y + bottom + ((top - bottom) * (value - low)) / (high - low);
  };
  const at = async (time, value) => [await x(time), await y(value)];
  const arm = async () => (await clip()).timeline.bones.arm.rotation;
  const slopes = ([before, key, after]) => [
    (((key.value - before.value) / (key.at - before.at)) * (1 - before.ease[3])) / (1 - before.ease[2]),
    (((after.value - key.value) / (after.at - key.at)) * key.ease[1]) / key.ease[0],
  ];

  await drag(await at(200, 20), await at(300, 40));
  await drag(await at(100, 62), await at(700, 30));
  await says("2 keys from 300 ms to 600 ms");
  await press(panel, "Smooth");
  const smooth = await arm();
  expect(Math.abs(smooth[1].value - 40)).toBeLessThan(1);
  expect(slopes(smooth)[0]).toBeCloseTo(slopes(smooth)[1], 3);
  expect(slopes(smooth.slice(1))).toEqual([expect.closeTo(0), expect.closeTo(0)]);

  // The peak's handles turn together, until Alt breaks them.
  await drag(await at(600 + 400 / 3, 60), await at(750, 45));
  const [arriving, leaving] = slopes((await arm()).slice(1));
  expect([arriving, leaving]).toEqual([expect.closeTo(leaving, 3), expect.closeTo(-0.1, 1)]);
  await drag(await at(750, 45), await at(700, 10), "Alt");
  expect(slopes((await arm()).slice(1))).toEqual([arriving, expect.closeTo(-0.5, 1)]);

  await click(await at(0, 0));
  await press(panel, "Overshoot");
  await graph.hover();
  const fitted = await y(0);
  await page.mouse.wheel(0, 200);
  await expect.poll(() => y(0)).toBeLessThan(fitted - 5);
  await click(await at(900, 60));
  await keys("f");
  const player = new Player(dataOf({ celwork: 2, skeleton, clips: [await clip()] }));
  for (const time of [60, 170, 240, 450, 660, 850]) {
    player.seek(time);
    const [cos, sin] = player.showing.bones[1].matrix;
    const isInked = (canvas, [left, top]) => {
      const box = canvas.getBoundingClientRect();
      const { data } = canvas.getContext("2d").getImageData(left - box.left - 1, top - box.top - 2, 3, 5);
      return data.some((alpha, index) => index % 4 === 3 && alpha > 128);
    };
    const [left, top] = await at(time, (Math.atan2(sin, cos) * 180) / Math.PI);
    const inked = [0, 14].map((below) => graph.locator("canvas").evaluate(isInked, [left, top + below]));
    expect(await Promise.all(inked)).toEqual([true, false]);
  }

  // The inspector has the same handles for a layer.
  await row("glow, layer").click();
  const inspector = page.getByRole("complementary");
  await inspector.getByLabel("Key 0 easing").selectOption({ label: "curve…" });
  await inspector.getByTitle("How it leaves").scrollIntoViewIfNeeded();
  const { width, height } = await inspector.getByRole("img", { name: "Curve of the easing" }).boundingBox();
  await dragBy(page, inspector.getByTitle("How it leaves"), 0.25 * width, -0.5 * height);
  expect((await clip()).layers[0].fade.ease).toBe("cubic-bezier(0.65, 0.5, 0.2, 1)");
});

test("a drag of many tracks is one step too, and the rows are drawn where the keys are", async () => {
  const fields = ["x", "y", "rotation", "shearX", "shearY"];
  const bones = (at) => {
    const tracks = Object.fromEntries(fields.map((field) => [field, keyed([0, 0], [at, 9])]));
    return { arm: tracks, leg: tracks };
  };
  const { page, pane, at, drag, keys, clip } = await open({
    name: "walk",
    timeline: { duration: 1000, bones: bones(300) },
    layers: [],
  });
  const drawnAt = (...times) =>
    Promise.all(
      times.map(async (time) =>
        pane
          .locator("canvas")
          .last()
          .evaluate(
            (canvas, [left, top]) => {
              const box = canvas.getBoundingClientRect();
              return (
                canvas.getContext("2d").getImageData(left - box.left, top - box.top, 1, 1).data[3] === 255
              );
            },
            await at("leg, bone", time),
          ),
      ),
    );
  const follows = async () => expect(await drawnAt(300, 700)).toEqual([false, true]);
  await drag(await at("All keys", 300), await at("All keys", 700), undefined, follows);
  await drag(await at("All keys", 700), await at("All keys", 500), undefined, () => keys("Escape"));
  expect((await clip()).timeline.bones).toEqual(bones(700));
  await keys("Control+z");
  expect(await drawnAt(300, 700)).toEqual([true, false]);
  expect(await page.getByRole("button", { name: "Undo" }).isDisabled()).toBe(true);
});

test("keys of the draw order and of a constraint are moved, copied and given other values", async () => {
  const page = await studio.open(undefined, { width: 1280, height: 1000 });
  const slots = ["back", "front"].map((name) => ({ name, bone: "root" }));
  const constraints = [{ type: "ik", name: "aim", bones: ["arm"], target: "leg" }];
  const aim = { mix: keyed([200, 0.5]), bend: keyed([600, -1]) };
  const clips = [
    {
      name: "turn",
      timeline: { duration: 1000, order: keyed([200, { back: 1 }]), constraints: { aim } },
      layers: [],
    },
  ];
  await openFiles(page, [await fileOf({ skeleton: { ...skeleton, slots, constraints }, clips })]);
  const pane = page.getByRole("region", { name: "Timeline" });
  const selectFirstKey = async (row) => {
    await pane.getByRole("button", { name: row }).last().click();
    await press(pane, "Go to the start");
    await pane.locator(".sheet").focus();
    await page.keyboard.press("ArrowRight");
  };
  await selectFirstKey("Draw order");
  await type(pane.locator(".key-panel"), "Time", "300");
  await press(pane, "Go to the end");
  await press(pane, "Duplicate at the playhead");
  await selectFirstKey("aim, constraint");
  await type(pane, "Value", "0.25");
  await pane.locator(".sheet").focus();
  await page.keyboard.press("ArrowRight");
  await pane.getByLabel("Value", { exact: true }).selectOption({ index: 0 });
  const { order, constraints: keys } = (await saved(page)).clips[0].timeline;
  expect(order).toEqual(keyed([300, { back: 1 }], [1000, { back: 1 }]));
  expect(keys.aim).toEqual({ mix: keyed([200, 0.25]), bend: keyed([600, 1]) });
});
