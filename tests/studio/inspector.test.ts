import { readFileSync } from "node:fs";
import sharp from "sharp";
import { expect, test } from "vitest";
import { openFiles, saved, useStudio } from "./support.js";

const studio = useStudio();

const png = (width, height) =>
  sharp({ create: { width, height, channels: 4, background: "#c84" } })
    .png()
    .toBuffer();

/** The inspector, on a file with one clip of one layer. */
async function inspect({ layer, clip, file } = {}) {
  const spec = {
    celwork: 1,
    images: { sheet: `data:image/png;base64,${(await png(64, 32)).toString("base64")}` },
    clips: [{ name: "idle", layers: [{ name: "body", frames: [{ image: "sheet" }], ...layer }], ...clip }],
    ...file,
  };
  const page = await studio.open();
  const buffer = Buffer.from(JSON.stringify(spec));
  await openFiles(page, { name: "hero.cel.json", mimeType: "application/json", buffer });
  const pane = page.getByRole("complementary", { name: "Inspector" });
  const field = (name, within = pane) => within.getByLabel(name, { exact: true });
  return {
    page,
    pane,
    field,
    section: (name) => pane.getByRole("region", { name, exact: true }),
    press: (name) => pane.getByRole("button", { name, exact: true }).first().click(),
    choose: (name, label) => pane.getByRole("combobox", { name, exact: true }).selectOption({ label }),
    async type(name, text, within = pane) {
      await field(name, within).fill(text);
      await page.keyboard.press("Enter");
    },
    saved: () => saved(page),
  };
}

const layerOf = (spec) => spec.clips[0].layers[0];
const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);

test("add a fade and a path, undo and redo", async () => {
  const { page, pane, section, press, choose, type, saved } = await inspect();
  await choose("Layers", "body");
  await press("Add fade");
  await type("Key 1 time", "0.25");
  await choose("Key 0 easing", "ease-out");
  await press("Add a key after key 1");
  await press("Add path");
  await type("Point 1 y", "-48");
  await type("Duration", "400", section("Path"));
  const edited = layerOf(await saved());
  expect(edited.fade).toEqual({
    values: [1, 0, 0.5, 1],
    times: [0, 0.25, 0.625, 1],
    ease: ["ease-out", "linear", "linear"],
    duration: 1000,
  });
  expect(edited.path).toEqual({
    points: [
      [0, 0],
      [64, -48],
    ],
    duration: 400,
  });

  // From within a field, which is then taken away.
  await section("Path").getByLabel("Duration").focus();
  for (let step = 0; step < 7; step++) await page.keyboard.press("Control+Z");
  expect(await pane.locator(":focus").count()).toBe(1);
  expect(layerOf(await saved())).toEqual({ name: "body", frames: [{ image: "sheet" }] });
  for (let step = 0; step < 7; step++) await page.keyboard.press("Control+Y");
  expect(layerOf(await saved())).toEqual(edited);
});

test("a field refuses, steps, scrubs and empties, and keeps the focus", async () => {
  const { page, pane, field, choose, press, type, saved } = await inspect({ layer: { origin: [3, 0] } });
  await choose("Layers", "body");
  const delay = field("Delay");
  expect(await delay.getAttribute("placeholder")).toBe("0");
  await type("Delay", "-5");
  expect(await delay.inputValue()).toBe("-5");
  expect(await delay.getAttribute("aria-invalid")).toBe("true");
  const reason = pane.locator(`[id="${await delay.getAttribute("aria-describedby")}"]`);
  expect(await reason.textContent()).toMatch(/^must be a time of 0 ms or more.*not -5$/);
  expect(await page.getByRole("button", { name: "Undo", exact: true }).isDisabled()).toBe(true);

  await page.keyboard.press("Escape");
  await page.keyboard.press("Shift+ArrowUp");
  expect([await delay.inputValue(), await delay.getAttribute("aria-invalid")]).toEqual(["100", null]);
  const { x, y } = await pane.getByText("Delay", { exact: true }).boundingBox();
  await page.mouse.move(x + 5, y + 8);
  await page.mouse.down();
  await page.mouse.move(x + 25, y + 8, { steps: 5 });
  await page.mouse.up();
  expect(await delay.inputValue()).toBe("200");
  await delay.press("Control+Z");
  expect([await delay.inputValue(), await hasFocus(delay)]).toEqual(["100", true]);

  await type("Origin x", "");
  // What is typed goes to its own part, though the next press selects another.
  await field("Name").fill("torso");
  await press("idle");
  const { clips } = await saved();
  expect(clips[0]).toEqual({
    name: "idle",
    layers: [{ name: "torso", delay: 100, frames: [{ image: "sheet" }] }],
  });
});

test("fields that depend on each other change together", async () => {
  const { field, section, press, choose, type, saved } = await inspect({
    layer: {
      cells: { width: 16, height: 16, first: 1, count: 2 },
      path: {
        points: [
          [0, 0],
          [30, 0],
          [30, 40],
        ],
        duration: 700,
        repeat: 1,
      },
      rotate: { values: [45] },
    },
    clip: { next: "idle" },
  });
  await choose("Layers", "body");
  await type("Order", "3 2, 1", section("Cells"));
  await press("Add a key after key 0");
  expect(await section("Rotate").getByRole("alert").count()).toBe(0);
  await choose("Timed by", "each segment");
  await field("Closed").click();
  await press("Remove point 1");
  await choose("Shape", "SVG data");
  await type("SVG data", "M0 0 L9 nine");
  expect(await section("Path").getByRole("alert").textContent()).toContain("is not SVG path data");
  await type("SVG data", "M0 0 h30 v40 h-30 Z");
  await choose("Shape", "points");
  // An endless channel would keep the clip from reaching its next.
  await press("Add fade");
  const layer = layerOf(await saved());
  expect(layer.cells).toEqual({ width: 16, height: 16, order: [3, 2, 1] });
  expect(layer.rotate).toEqual({ values: [45, 45], duration: 1000, repeat: 1 });
  expect(layer.path.points.join(" ")).toBe("0,0 30,0 30,40 0,40");
  expect(layer.path.durations).toEqual([700, 400, 400, 400]);
  expect(layer.fade.repeat).toBe(1);
});

test("images come from disk, and 10,000 sprites show a page at a time", async () => {
  const sprites = Array.from({ length: 10_000 }, (_, at) => [
    `s${at}`,
    { image: "sheet", rect: [at % 60, 0, 4, 4] },
  ]);
  const { page, pane, field, section, press, type, saved } = await inspect({
    file: { sprites: Object.fromEntries(sprites) },
    layer: { frames: [{ sprite: "s9876" }] },
  });
  await press("File");
  expect(await section("Sprites").getByRole("radio").count()).toBe(30);
  await field("Find sprites").fill("9876");
  await field("s9876").check();
  await type("Name", "<b>boot", section("Sprites"));
  await press("Remove the image");
  expect(await pane.getByRole("alert").textContent()).toContain("10,000 sprites");

  for (const [button, side] of [
    ["Add images from disk", 5],
    ["Replace the image from disk", 7],
  ]) {
    const choosing = page.waitForEvent("filechooser");
    await press(button);
    await (await choosing).setFiles({
      name: "dot.png",
      mimeType: "image/png",
      buffer: await png(side, side),
    });
    await section("Images").getByText(`${side} × ${side}`).waitFor();
  }
  await type("Colour key", "corner");
  const spec = await saved();
  expect(layerOf(spec).frames).toEqual([{ sprite: "<b>boot" }]);
  expect(spec.images.dot.colorKey).toBe("corner");
  await press("Remove the image");
  expect(await section("Images").getByRole("radio").count()).toBe(1);
});

test("every field of a clip and of the file has a control", async () => {
  const schema = JSON.parse(readFileSync(new URL("../../dist/schema.json", import.meta.url), "utf8"));
  const { definitions } = schema;
  const parts = { file: schema, event: definitions.clip.properties.events.items, ...definitions };
  // The test after this one has the parts of a skeleton.
  for (const part of "bone slot skin attachment constraint timeline machine state transition".split(" ")) {
    delete parts[part];
  }
  const wanted = Object.entries(parts).flatMap(([part, shape]) =>
    [shape, ...(shape.anyOf ?? [])].flatMap(({ properties = {} }) =>
      Object.keys(properties).map((name) => `${part}.${name}`),
    ),
  );

  const { pane, field, press, choose } = await inspect();
  const found = new Set();
  const collect = async () => {
    const names = await pane
      .locator("[data-field]:has(input, select, textarea)")
      .evaluateAll((rows) =>
        rows.flatMap((row) =>
          row.dataset.field.split(" ").map((name) => `${row.closest("[data-part]").dataset.part}.${name}`),
        ),
      );
    for (const name of names) found.add(name);
  };
  await press("File");
  await press("Add a sprite");
  await collect();
  await choose("Clips", "idle");
  await press("Add an event at the playhead");
  await collect();
  await choose("Layers", "body");
  for (const channel of ["playlist", "fade", "cells", "path", "rotate", "scale"]) {
    // The control for a channel as a whole is the button that adds it.
    await press(`Add ${channel}`);
    found.add(`layer.${channel}`);
  }
  await collect();
  const easings = await field("Easing").locator("option").allTextContents();
  expect(easings).toEqual(expect.arrayContaining(definitions.easing.anyOf[0].enum));
  for (const [name, label] of [
    ["Timed by", "speed"],
    ["Timed by", "each segment"],
    ["Shape", "SVG data"],
  ]) {
    await choose(name, label);
    await collect();
  }
  await choose("Frames", "Frame 0");
  await press("Add a socket");
  await press("Add a box");
  await collect();
  await choose("Shows", "sprite");
  await collect();

  // The first two describe the file and not the animation. The rest are spellings, which are gone once it is read.
  const without = ["file.$schema", "file.celwork", "layer.base", "layer.updates", "layer.stops"];
  const keptOnly = ["file.skeleton", "file.nested", "file.machines", "clip.timeline"];
  expect(wanted.filter((name) => !found.has(name)).sort()).toEqual([...without, ...keptOnly].sort());
});

test("every field of a skeleton's parts has a control", async () => {
  const { definitions, properties } = JSON.parse(
    readFileSync(new URL("../../dist/schema.json", import.meta.url), "utf8"),
  );
  const typed = (kind) =>
    definitions[kind.toLowerCase()].anyOf.map((shape) => {
      const { type } = shape.properties;
      return [`${type.const ?? type.enum[0]}${kind}`, shape];
    });
  const shapes = [
    ["skeleton", properties.skeleton],
    ...["bone", "slot", "skin"].map((part) => [part, definitions[part]]),
    ...typed("Attachment"),
    ...typed("Constraint"),
  ];
  // A part keeps its type.
  const wanted = shapes.flatMap(([part, shape]) =>
    Object.keys(shape.properties).flatMap((name) => (name === "type" ? [] : `${part}.${name}`)),
  );
  const [art, vertices] = [{ sequence: ["all"] }, [0, 0, 9, 0, 0, 9]];
  const attachments = {
    picture: art,
    mesh: { ...art, vertices, uvs: [0, 0, 1, 0, 0, 1], triangles: [0, 1, 2] },
    linkedMesh: { ...art, mesh: "mesh", slot: "mesh" },
    box: { vertices },
    clipping: { vertices },
    path: { vertices, closed: true },
    point: {},
    skeleton: { skeleton: "inner" },
  };
  const types = Object.keys(attachments);
  const constraints = [
    { type: "ik", bones: ["arm"], target: "root" },
    { type: "transform", bones: ["arm"], target: "root" },
    { type: "path", bones: ["arm"], slot: "path" },
    { type: "physics", bone: "arm" },
  ].map((spec) => ({ ...spec, name: spec.type }));
  const held = types.map((type) => [type, { [type]: { type, ...attachments[type] } }]);
  const skeleton = {
    bones: [{ name: "root" }, { name: "arm", parent: "root" }],
    slots: types.map((name) => ({ name, bone: "root", attachment: name })),
    skins: [{ name: "default", attachments: Object.fromEntries(held) }, { name: "red" }],
    constraints,
  };
  const nested = { inner: { bones: [{ name: "root" }] } };
  const { page, pane } = await inspect({
    file: { celwork: 2, sprites: { all: { image: "sheet" } }, skeleton, nested },
  });
  await page.getByRole("radio", { name: "Set up" }).click();

  const found = new Set();
  const collect = async () => {
    const names = await pane.evaluate(async (inspector) => {
      inspector.querySelector("[aria-label='Vertices as numbers'] button")?.click();
      await new Promise((resolve) => setTimeout(resolve));
      return [...inspector.querySelectorAll("[data-field]:has(input, select, textarea, button)")].flatMap(
        (row) =>
          row.dataset.field.split(" ").map((name) => `${row.closest("[data-part]").dataset.part}.${name}`),
      );
    });
    for (const name of names) found.add(name);
  };
  await collect();
  for (const [list, rows] of Object.entries({ Bones: 10, Constraints: 4, Skins: 2 })) {
    await page.getByRole("radio", { name: list, exact: true }).click();
    for (let row = 0; row < rows; row++) {
      await page.getByRole("tree").press("ArrowDown");
      await collect();
    }
  }
  // The outline adds to these lists, and orders them.
  const lists = ["bones", "constraints", "skins", "slots"].map((name) => `skeleton.${name}`);
  expect(wanted.filter((name) => !found.has(name)).sort()).toEqual(lists);
});

test("every field of a state graph has a control", async () => {
  const schema = JSON.parse(readFileSync(new URL("../../dist/schema.json", import.meta.url), "utf8"));
  const { machine, state, transition } = schema.definitions;
  const machineLayer = machine.properties.layers.additionalProperties;
  const wanted = Object.entries({
    machine,
    machineLayer,
    state,
    transition,
    blend: state.properties.blend,
  }).flatMap(([part, { properties }]) => Object.keys(properties).map((name) => `${part}.${name}`));

  const { page, pane, choose } = await inspect();
  const found = new Set();
  const collect = async () => {
    const names = await pane
      .locator("[data-field]:has(input, select)")
      .evaluateAll((rows) =>
        rows.flatMap((row) =>
          row.dataset.field.split(" ").map((name) => `${row.closest("[data-part]").dataset.part}.${name}`),
        ),
      );
    for (const name of names) found.add(name);
  };
  const click = (role, name) => page.getByRole(role, { name, exact: true }).first().click();
  await click("radio", "States");
  for (const step of [
    () => click("button", "Make a graph"),
    () => page.locator("[data-node=idle]").click(),
    () => choose("Plays", "a blend space"),
    () => choose("Plays", "states of its own"),
    () => click("option", "Any state"),
    () => choose("Add a transition to", "idle"),
    () => click("button", "Add a switch"),
    () => click("button", "Add layer"),
    () => choose("Mode", "additive"),
  ]) {
    await step();
    await collect();
  }

  // These are lists, which the diagram and the list of layers edit.
  const drawn = ["machine.states", "machine.transitions", "machine.layers", "state.transitions"];
  expect(wanted.filter((name) => !found.has(name)).sort()).toEqual(
    [...drawn, "machineLayer.states", "machineLayer.transitions"].sort(),
  );
  const fields = Object.keys(transition.properties.when.additionalProperties.anyOf[0].properties);
  await click("option", "Base");
  await page.getByRole("option", { name: "Any state → idle" }).click();
  await choose("Add a condition", "a new number");
  const tests = pane.getByLabel("Condition 2 test").locator("option");
  expect((await tests.evaluateAll((all) => all.map(({ value }) => value))).sort()).toEqual(
    [...fields, "is"].sort(),
  );
});

test("the playhead moves without the inspector being rendered", async () => {
  const { page, pane, choose, press } = await inspect();
  await choose("Layers", "body");
  await press("Add fade");
  // Rendering a controlled input reads its value, to compare.
  await pane.getByLabel("Delay").evaluate((input) => {
    const { get, set } = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value");
    window.reads = 0;
    Object.defineProperty(input, "value", { set, get: () => ++window.reads && get.call(input) });
    document.activeElement.blur();
  });
  await page.keyboard.press("Space");
  await page.getByRole("button", { name: "Pause" }).waitFor();
  await page.evaluate(async () => {
    for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
  });
  expect(await page.evaluate(() => window.reads)).toBe(0);
  await press("Add path");
  expect(await page.evaluate(() => window.reads)).toBeGreaterThan(0);
});
