import sharp from "sharp";
import { expect, test } from "vitest";
import { image } from "../support/data.js";
import { answer, dragBy, openFiles, PATIENT, pngOf, press, saved, type, useStudio } from "./support.js";

const studio = useStudio();

const COLORS = { idle: [255, 0, 0], walk: [0, 255, 0], run: [0, 0, 255], attack: [255, 255, 0] };
const HERO = {
  params: { speed: 0, tired: false, strike: "trigger" },
  start: "rest",
  states: {
    rest: { clip: "idle" },
    move: { blend: { by: "speed", points: { walk: 1, run: 5 }, nearest: false } },
    hit: { clip: "attack", speed: "speed" },
  },
  transitions: [
    { from: "rest", to: "move", when: { speed: { above: 0.5 } } },
    { from: "move", to: "rest", when: { speed: { below: 0.5 }, tired: false } },
    { from: "*", to: "hit", when: { strike: true } },
    { from: "hit", to: "rest", at: "end" },
  ],
};

/** The States mode, on a file whose clips are squares of one colour each. */
async function openStates(machines) {
  const images = {};
  for (const [name, color] of Object.entries(COLORS)) {
    images[name] =
      `data:image/png;base64,${(await pngOf(image(8, 8, () => [...color, 255]))).toString("base64")}`;
  }
  const clips = Object.keys(COLORS).map((name) => ({
    name,
    layers: [{ name: "body", frames: [{ image: name }], fade: { values: [1, 1], duration: 400 } }],
    ...(name === "attack" && { duration: 400, events: [{ at: 100, name: "impact" }] }),
  }));
  const page = await studio.open();
  const buffer = Buffer.from(JSON.stringify({ celwork: 2, images, clips, machines }));
  await openFiles(page, { name: "hero.cel.json", mimeType: "application/json", buffer });
  await page.getByRole("radio", { name: "States" }).click();
  const pane = page.getByRole("complementary", { name: "Inspector" });
  const diagram = page.getByRole("listbox", { name: "States and transitions" });
  const node = (name) => diagram.getByRole("option", { name, exact: true });
  const middleOf = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const dragTo = async (from, to, options) => {
    await page.mouse.move(...from);
    await page.mouse.down(options);
    await page.mouse.move(...to, { steps: 3 });
    await page.mouse.up(options);
  };
  return {
    ...{ page, pane, diagram, node, middleOf, dragTo },
    arrow: (route) => diagram.getByRole("option", { name: `${route}:` }),
    row: (list, name) => page.getByRole("listbox", { name: list }).getByRole("option", { name, exact: true }),
    choose: (name, label) => pane.getByRole("combobox", { name, exact: true }).selectOption({ label }),
    selected: () =>
      diagram.locator("[aria-selected=true]").evaluateAll((all) => all.map((each) => each.ariaLabel)),
    async link(from, to) {
      const { x, y, width, height } = await node(from).boundingBox();
      await dragTo([x + width + 2, y + height / 2], await middleOf(node(to)));
    },
    async keys(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async name(text) {
      await page.locator(".name-field").fill(text);
      await page.keyboard.press("Enter");
    },
  };
}

const placesOf = (spec, graph) => spec.extensions.celwork.diagrams[graph].states;

test("a graph is drawn from nothing with the pointer", async () => {
  const { page, diagram, node, arrow, row, link, dragTo, middleOf, choose, selected, keys } =
    await openStates();
  await press(page, "Make a graph");
  const [x, y] = await middleOf(node("idle"));
  await dragTo(await middleOf(row("Clips", "walk")), [x + 280, y]);
  await dragTo(await middleOf(row("Clips", "run")), [x + 280, y + 130]);
  // Dropped on a state, a clip takes the place of that one's.
  await dragTo(await middleOf(row("Clips", "attack")), await middleOf(node("run")));
  for (const [from, to] of [
    ["idle", "walk"],
    ["walk", "idle"],
    ["idle", "walk"],
    ["walk", "walk"],
    ["Any state", "run"],
    ["idle", "Any state"],
  ]) {
    await link(from, to);
  }
  for (const [index, crossfade] of ["10", "20"].entries()) {
    await arrow("idle → walk").nth(index).click();
    await type(page, "Crossfade", crossfade);
  }
  await choose("Priority", "2");
  await dragTo(await middleOf(arrow("walk → idle")), await middleOf(node("run")));
  const drawn = await saved(page);
  expect(drawn.machines.graph).toEqual({
    params: { run: "trigger" },
    start: "idle",
    states: { idle: { clip: "idle" }, walk: { clip: "walk" }, run: { clip: "attack" } },
    transitions: [
      { from: "*", to: "run", when: { run: true } },
      { from: "idle", to: "walk", at: "end", crossfade: 20 },
      { from: "idle", to: "walk", at: "end", crossfade: 10 },
      { from: "walk", to: "run", at: "end" },
      { from: "walk", to: "walk", at: "end" },
    ],
  });
  const places = placesOf(drawn, "graph");
  const from = ([across, down], [byX, byY]) => [across + byX, down + byY];
  expect([places.walk, places.run]).toEqual([from(places.idle, [280, 0]), from(places.idle, [280, 130])]);

  // At two thirds, 40 pixels of the screen are 60 of the diagram.
  await dragTo([x + 380, y + 180], [x + 270, y - 10]);
  expect((await selected()).sort()).toEqual(["run", "walk", "walk → run: at end"]);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, 100);
  await page.getByRole("button", { name: "67%" }).waitFor();
  await dragTo([x - 100, y + 100], [x - 130, y + 80], { button: "middle" });
  expect((await middleOf(node("idle"))).map(Math.round)).toEqual([x - 30, y - 20].map(Math.round));
  await dragBy(page, node("walk"), 40, -20);
  await page.mouse.down();
  await page.mouse.move(x, y + 100, { steps: 2 });
  await keys("Escape");
  await page.mouse.up();
  const moved = { ...places, walk: from(places.walk, [60, -30]), run: from(places.run, [60, -30]) };
  expect(placesOf(await saved(page), "graph")).toEqual(moved);

  await keys("0");
  await page.getByRole("button", { name: "100%" }).waitFor();
  await node("run").click();
  await node("idle").click({ modifiers: ["Shift"] });
  await keys("Delete");
  expect((await saved(page)).machines.graph).toMatchObject({
    start: "walk",
    transitions: [{ from: "walk", to: "walk" }],
  });
  await keys("Control+A", "Delete");
  await page.getByText("One state must stay").waitFor();
  await keys("Control+Z");
  expect(await selected()).toEqual(["idle", "run"]);
  await keys("Control+Z");
  expect(await saved(page)).toEqual(drawn);
  expect(await diagram.getByRole("option").count()).toBe(9);
});

test("the keyboard, the clipboard, nested states, and the lists of graphs and layers", async () => {
  const { page, pane, diagram, node, row, choose, selected, keys, name } = await openStates({ hero: HERO });
  await diagram.focus();
  await keys("ArrowRight", "F2");
  await name("stand");
  await keys("ArrowRight", "Shift+ArrowLeft");
  expect(await selected()).toEqual(["stand", "move"]);
  await keys("Control+C", "T", "[");
  expect(await selected()).toEqual(["hit → stand: at end"]);
  await keys("Delete", "N", "Alt+ArrowDown");
  expect(await selected()).toEqual(["state"]);

  await node("hit").click();
  await choose("Plays", "states of its own");
  await node("hit").dblclick();
  await keys("Control+V");
  expect(await selected()).toEqual(["stand", "move"]);
  await keys("Escape", "Escape");
  await node("hit").click();
  await choose("Starts in", "move");
  await diagram.focus();
  await keys("Enter");
  await node("move").dblclick();
  await name("lunge");

  await press(page, "Add layer");
  await name("arms");
  await press(page, "Duplicate layer");
  await press(pane, "Play it under the layer before");
  await row("Layers", "arms").click();
  await keys("Delete");
  await row("Graphs", "hero").click();
  await keys("Control+D");
  await row("Graphs", "hero").dblclick();
  await name("knight");
  await press(page, "Add graph");
  await name("knight");
  await page.getByText("Another graph is called “knight”.").waitFor();
  await diagram.focus();
  await keys("Control+V", "Control+D");

  const spec = await saved(page);
  const { knight, graph } = spec.machines;
  expect(Object.keys(spec.machines)).toEqual(["knight", "hero 2", "graph"]);
  expect(spec.machines["hero 2"]).toEqual(knight);
  expect(placesOf(spec, "hero 2")).toEqual(placesOf(spec, "knight"));
  expect(Object.keys(placesOf(spec, "knight"))).toContain("hit/lunge");
  const routesOf = ({ transitions }) => transitions.map(({ from, to }) => `${from}>${to}`);
  expect(routesOf(knight)).toEqual(["stand>move", "move>stand", "*>hit", "move>stand"]);
  expect([knight.start, knight.layers]).toEqual(["stand", { "arms 2": { states: {} } }]);
  expect(knight.states.hit.start).toBe("lunge");
  expect(routesOf(knight.states.hit)).toEqual(["stand>lunge", "lunge>stand"]);
  expect(graph.params).toEqual({ speed: 0, tired: false });
  expect(routesOf(graph)).toEqual(["stand>move", "move>stand", "stand 2>move 2", "move 2>stand 2"]);
  expect(new Set(Object.values(placesOf(spec, "graph")).map(String)).size).toBe(6);

  // An undo comes back to the mode, the graph and the level of its edit.
  await press(page, "Remove graph");
  await page.getByRole("radio", { name: "Animate" }).click();
  await press(page, "Undo remove graph");
  expect(await selected()).toEqual(["stand 2", "move 2"]);
  await keys(...Array(11).fill("Control+Z"));
  expect(await page.getByRole("navigation", { name: "Level" }).innerText()).toMatch(/Base\s+hit/);
  expect(await selected()).toEqual(["move"]);
});

test("the inspector sets every kind of field, and parameters take their uses along", async () => {
  const { page, pane, node, arrow, choose, name, keys } = await openStates({ hero: HERO });
  await arrow("hit → rest").click();
  await choose("Add a condition", "speed");
  await type(pane, "Condition 1 value", "2");
  await choose("Add a condition", "speed");
  await choose("Condition 2 test", "is");
  await pane.getByText("clashes with the other condition").waitFor();
  await choose("Add a condition", "a new switch");
  await choose("Condition 3 test", "is off");
  await choose("At", "the event “impact”");
  await choose("Until", "part way");
  await type(pane, "Share until", "75");
  await choose("Also from", "move");
  await pane.getByLabel("In step").click();
  await arrow("Any state → hit").click();
  await pane.getByLabel("Restarts").click();
  await node("rest").click();
  await type(pane, "Speed", "2");
  await choose("Loops", "no, plays once");

  // Two transitions that both hold at the start would follow each other for ever.
  await arrow("rest → move").click();
  await choose("Condition 1 test", "below");
  await pane.getByText("follow each other without end").waitFor();

  await press(page, "Add layer");
  await keys("Escape");
  await type(pane, "Fade out", "80");
  await choose("Weight from", "by speed");
  await choose("Mode", "additive");
  await choose("Adds from", "the set-up pose");
  await choose("Add a sprite layer", "body");
  await type(pane, "body", "0.5");
  await press(page, "Add a number");
  await name("lean");
  await type(pane, "First value", "3");
  await press(page, "strike");
  await type(pane, "Waits", "150");
  await page.getByRole("button", { name: "speed", exact: true }).dblclick();
  await name("pace");
  expect((await saved(page)).machines.hero).toEqual({
    params: { pace: 0, tired: false, strike: { buffer: 150 }, switch: false, lean: 3 },
    start: "rest",
    states: {
      rest: { clip: "idle", speed: 2, loop: false },
      move: { blend: { ...HERO.states.move.blend, by: "pace" } },
      hit: { clip: "attack", speed: "pace" },
    },
    transitions: [
      { from: "rest", to: "move", when: { pace: { above: 0.5 } } },
      { from: "move", to: "rest", when: { pace: { below: 0.5 }, tired: false } },
      { from: "*", to: "hit", when: { strike: true }, restart: true },
      {
        from: ["hit", "move"],
        to: "rest",
        when: { pace: { above: 2, below: 3 }, switch: false },
        at: "impact",
        until: 0.75,
        keepPhase: true,
      },
    ],
    layers: {
      layer: {
        states: {},
        fadeOut: 80,
        weight: "pace",
        mode: "additive",
        reference: "rest",
        mask: { body: 0.5 },
      },
    },
  });

  await press(page, "Remove pace");
  expect(await page.getByRole("dialog").innerText()).toMatch(
    /“pace” is used by the transition rest → move, .* the blend of “move”/,
  );
  await answer(page, "Remove");
  const { states, transitions, layers } = (await saved(page)).machines.hero;
  expect([states.move, states.hit, layers.layer.weight]).toEqual([
    { clip: "walk" },
    { clip: "attack" },
    undefined,
  ]);
  expect(transitions.map(({ when }) => when)).toEqual([
    { tired: false },
    { strike: true },
    { switch: false },
  ]);
});

test("the preview runs the graph, through edits, and the pad tries and edits a blend", async () => {
  const { page, pane, diagram, node, choose, dragTo, middleOf, keys } = await openStates({ hero: HERO });
  const active = () => diagram.locator("[aria-current]").getAttribute("aria-label");
  const lit = () =>
    diagram.locator("[data-taken] [role=option]").evaluateAll((all) => all.map((each) => each.ariaLabel));
  const log = () => page.getByRole("region", { name: "Log" }).locator("li > span").allInnerTexts();
  const color = async () => {
    const [x, y] = await middleOf(page.getByRole("img", { name: "The graph as it plays" }));
    const shot = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
    return [...(await sharp(shot).removeAlpha().raw().toBuffer())];
  };
  await expect.poll(color, PATIENT).toEqual(COLORS.idle);

  // It is paused, as the user prefers reduced motion, but inputs still count.
  const slider = page.getByLabel("Slider for speed");
  const { width } = await slider.boundingBox();
  await slider.click({ position: { x: width - 2, y: 8 } });
  await expect.poll(color, PATIENT).toEqual(COLORS.run);
  expect([await active(), await lit()]).toEqual(["move", ["rest → move: speed > 0.5"]]);

  // With this switch on, only the history says that it is in "move".
  await page.getByLabel("Value of tired").click();
  await type(page, "Value of speed", "0");
  await press(page, "tired");
  await type(pane, "Name", "weary");
  await node("move").click();
  await type(pane, "Name", "go");
  await expect.poll(log, PATIENT).toEqual(["starts in go", "rest → move", "starts in rest"]);
  expect([await active(), await page.getByLabel("Value of weary").isChecked()]).toEqual(["go", true]);

  const pad = pane.getByRole("slider", { name: "Blend pad" });
  const dot = (clip) => pad.locator(`[data-clip=${clip}] .dot`);
  const weights = () => pad.locator(".caption b").allInnerTexts();
  const [[left, level], [right]] = [await middleOf(dot("walk")), await middleOf(dot("run"))];
  const at = (speed) => left + ((right - left) * (speed - 1)) / 4;
  await dragTo([at(4), level + 25], [at(2), level + 25]);
  expect([await page.getByLabel("Value of speed").inputValue(), await weights()]).toEqual([
    "2",
    ["75%", "25%"],
  ]);
  await dragTo([right, level], [at(3), level]);
  expect(await weights()).toEqual(["50%", "50%"]);
  await keys("Control+Z");
  expect(await weights()).toEqual(["75%", "25%"]);

  await choose("Up", "a new number");
  await choose("Add a clip", "idle");
  await type(pane, "speed of idle", "1");
  await pane.getByText('Lies at the same point as "walk"').waitFor();
  await keys("Escape");
  await type(pane, "blend of idle", "4");
  await type(pane, "speed of idle", "1");
  const [[, low], [x, high]] = [await middleOf(dot("walk")), await middleOf(dot("idle"))];
  await dragTo([x + 40, high], [x, low + (high - low) / 4]);
  expect(await weights()).toEqual(["75%", "0%", "25%"]);
  await dragTo([x, high], [x, (low + high) / 2]);
  expect(await weights()).toEqual(["50%", "0%", "50%"]);
  expect((await saved(page)).machines.hero.states.go.blend).toEqual({
    by: ["speed", "blend"],
    points: { walk: [1, 0], run: [5, 0], idle: [1, 2] },
    nearest: false,
  });

  await press(page, "Trigger strike");
  await expect.poll(color, PATIENT).toEqual(COLORS.attack);
  const progress = () => diagram.locator(".progress").evaluate((bar) => Number.parseFloat(bar.style.scale));
  expect(await progress()).toBe(0);
  await diagram.focus();
  await keys("Space");
  await expect.poll(active, PATIENT).toBe("go");
  expect((await log()).slice(0, 5)).toEqual([
    "rest → go",
    "hit → rest",
    "event impact",
    "go → hit",
    "trigger strike",
  ]);
  expect(await lit()).toHaveLength(2);
  await expect.poll(progress, PATIENT).toBeGreaterThan(0);
  await press(page, "Go back to the first values");
  await press(page, "Restart");
  await expect.poll(log, PATIENT).toEqual(["starts in rest"]);
});

test("graphs stay whole as clips change, and broken ones can be mended", async () => {
  const lacking = {
    start: "a",
    states: { a: { clip: "gone" }, b: { clip: "lost" } },
    transitions: [{ from: "a", to: "nowhere", at: "end" }],
  };
  const spelt = {
    start: "a",
    states: { a: { clip: "idle" } },
    transitions: [{ from: "a", to: "a", at: "end", crossfade: "5" }],
  };
  const { page, pane, node, arrow, row, choose, keys, name } = await openStates({
    hero: HERO,
    lacking,
    spelt,
    junk: { states: 5 },
  });
  await row("Graphs", "lacking").click();
  await page.getByText("This graph cannot run").waitFor();
  await node("a").click();
  await choose("Clip", "walk");
  await press(page, "Take out what is missing");
  await page.getByText("This graph cannot run").waitFor({ state: "detached" });
  await row("Graphs", "spelt").click();
  await arrow("a → a").click();
  await page
    .getByRole("heading", { name: "“spelt” cannot be drawn" })
    .or(pane.getByLabel("Crossfade"))
    .waitFor();
  await row("Graphs", "junk").click();
  await type(page, "Text of the graph", '{ "start": "a", "states": { "a": {} } }');
  await node("a").waitFor();

  await page.getByRole("radio", { name: "Animate" }).click();
  await row("Clips", "run").dblclick();
  await name("sprint");
  await row("Clips", "walk").click();
  await keys("Delete");
  expect(await page.getByRole("dialog").innerText()).toContain(
    "the state “move” of the graph “hero” and the state “a” of the graph “lacking”",
  );
  await answer(page, "Remove");
  const { machines } = await saved(page);
  expect(machines.hero.states.move.blend.points).toEqual({ sprint: 5 });
  expect(machines.lacking).toEqual({ start: "a", states: { a: {}, b: {} } });
});

test("a graph follows the renaming of an event and of a layer, and the top bar says when one is gone", async () => {
  const transitions = [{ from: "hit", to: "rest", at: "impact" }];
  const layers = { arms: { mask: { body: 0.5 }, start: "a", states: { a: { clip: "attack" } } } };
  const { page, name, row } = await openStates({ hero: { ...HERO, transitions, layers } });
  const rename = async (part, text) => {
    await page.getByRole("region", { name: "Timeline" }).getByRole("button", { name: part }).click();
    await page.keyboard.press("F2");
    await name(text);
  };
  await page.getByRole("radio", { name: "Animate" }).click();
  await row("Clips", "attack").click();
  await rename(/^body$/, "torso");
  await rename(/^Event impact/, "thud");
  expect((await saved(page)).machines.hero).toMatchObject({
    transitions: [{ at: "thud" }],
    layers: { arms: { mask: { body: 0.5, torso: 0.5 } } },
  });

  await press(page.getByRole("region", { name: "Timeline" }), "Remove event");
  await press(page, "A graph cannot run");
  await page.getByRole("alert").getByText("thud").waitFor();
  await page.keyboard.press("Control+Z");
  await page.getByRole("button", { name: "A graph cannot run" }).waitFor({ state: "detached" });
});
