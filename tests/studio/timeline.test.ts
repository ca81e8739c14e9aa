import { expect, test } from "vitest";
import { asepriteFile, cel, layer } from "../support/aseprite-writer.js";
import { openFiles, useStudio } from "./support.js";

const studio = useStudio();
const DOT =
  "data:image/png;base64,iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
const frames = (...durations) => durations.map((duration) => ({ image: "dot", duration }));

async function open(name, buffer) {
  const page = await studio.open(undefined, { width: 1280, height: 900 });
  await openFiles(page, [{ name, mimeType: "application/octet-stream", buffer }]);
  const timeline = page.getByRole("region", { name: "Timeline" });
  const button = (name) => timeline.getByRole("button", { name, exact: true });
  const box = async (locator) => locator.first().boundingBox();
  await timeline.waitFor();
  return {
    page,
    timeline,
    button,
    box,
    /** Waits until the buttons whose names match are just these, in order. */
    shows: (name, expected) =>
      expect
        .poll(
          () => timeline.getByRole("button", { name }).evaluateAll((all) => all.map((one) => one.ariaLabel)),
          { timeout: 5000 },
        )
        .toEqual(expected),
    /** Takes hold at `share` of its width, and moves by multiples of its size. */
    async drag(locator, share, across, down = 0, beforeRelease = undefined) {
      const { x, y, width, height } = await box(locator);
      await page.mouse.move(x + width * share, y + height / 2);
      await page.mouse.down();
      await page.mouse.move(x + width * (share + across), y + height * (0.5 + down), { steps: 4 });
      await beforeRelease?.();
      await page.mouse.up();
    },
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
  };
}

const openClips = (...clips) =>
  open("test.cel.json", Buffer.from(JSON.stringify({ celwork: 1, images: { dot: DOT }, clips })));

test("an Aseprite file is retimed by dragging, and each drag is one step", async () => {
  const chunks = [0, 1, 2].map((index) => [
    ...(index ? [] : [layer("ink")]),
    cel(0, [[80 * index, 0, 0, 255]]),
  ]);
  const { page, button, shows, drag, press } = await open(
    "walk.aseprite",
    asepriteFile(chunks, { durations: [100, 200, 300] }),
  );
  const before = ["Frame 0, 100 ms", "Frame 1, 200 ms", "Frame 2, 300 ms"];
  const after = ["Frame 0, 100 ms", "Frame 1, 250 ms", "Frame 2, 300 ms"];
  await shows(/^Frame/, before);
  await drag(button(before[1]), 1, 0.25);
  await shows(/^Frame/, after);
  expect(await page.getByRole("timer").textContent()).toContain("/ 650");

  await press("Control+z");
  await shows(/^Frame/, before);
  expect(await page.getByRole("button", { name: "Undo" }).isDisabled()).toBe(true);
  await press("Control+y");
  await drag(button(after[0]), 1, 1, 0, () => press("Escape"));
  await shows(/^Frame/, after);

  await drag(button(after[0]), 0.5, 4);
  await shows(/^Frame/, ["Frame 0, 250 ms", "Frame 1, 300 ms", "Frame 2, 100 ms"]);
  await drag(button("Play list, 650 ms × ∞"), 1, -0.6);
  await shows(/^Frame/, ["Frame 0, 100 ms", "Frame 1, 120 ms", "Frame 2, 40 ms"]);
});

test("frames lie and step as the play list plays them, and are edited in that order", async () => {
  const playlist = { order: [2, 0, 1], direction: "alternate-reverse", repeat: 2 };
  const { page, button, box, shows, press } = await openClips({
    name: "clip",
    layers: [{ delay: 100, frames: frames(100, 200, 50, 70), playlist }],
  });
  const first = ["Frame 1, 200 ms", "Frame 0, 100 ms", "Frame 2, 50 ms"];
  const unplayed = "Frame 3, one of 1 that are not played";
  await shows(/^Frame/, [...first, "Frame 0, 100 ms, again", "Frame 1, 200 ms, again", unplayed]);
  const ruler = page.getByRole("slider", { name: "Playhead" });
  await page.mouse.click((await box(button(first[1]))).x, (await box(ruler)).y + 5);
  expect(Number(await ruler.getAttribute("aria-valuenow"))).toBeCloseTo(300, -1);

  await button("Go to the start").click();
  const stops = [];
  for (const key of "......,,") {
    await press(key);
    stops.push(Number(await ruler.getAttribute("aria-valuenow")));
  }
  expect(stops).toEqual([100, 300, 400, 450, 550, 0, 550, 450]);

  await button(first[0]).click();
  await press("Alt+ArrowRight", "Control+d", "Shift+ArrowRight");
  await shows(/^Frame.*ms$/, ["Frame 0, 100 ms", "Frame 2, 200 ms", "Frame 1, 210 ms", "Frame 3, 50 ms"]);
  await press("ArrowLeft", "Delete");
  await shows(/^Frame.*ms$/, ["Frame 0, 100 ms", "Frame 1, 210 ms", "Frame 2, 50 ms"]);
});

test("layers, channels and events are added, changed and removed", async () => {
  const { page, timeline, button, shows, drag, press } = await openClips({
    name: "clip",
    next: "clip",
    layers: [{ name: "ground", duration: 400, frames: frames(100) }],
  });
  await button("Add layer").click();
  await page.getByRole("dialog").getByRole("button", { name: "dot" }).click();
  await button("dot").dblclick();
  await timeline.getByLabel("Name of the layer").fill("<b>sky");
  await press("Enter", "h");
  await shows(/^(Hide|Show) [<g]/, ["Show <b>sky", "Hide ground"]);
  await drag(button("<b>sky"), 0.5, 0, 1);
  await shows(/^(Hide|Show) [<g]/, ["Hide ground", "Show <b>sky"]);
  await press("Alt+ArrowUp");
  await shows(/^(Hide|Show) [<g]/, ["Show <b>sky", "Hide ground"]);

  await button("Add channel").click();
  await timeline.getByRole("button", { name: /^Fade/ }).click();
  await drag(button("Fade, 400 ms × 1"), 1, -0.5);
  await shows(/^Fade,/, ["Fade, 200 ms × 1"]);
  await press("Delete");
  await shows(/^Fade,/, []);

  const perMs = (await timeline.getByRole("button", { name: "Frame 0" }).last().boundingBox()).width / 400;
  await button("Add event").click();
  await timeline.getByLabel("Name of the event").fill("chime");
  await press("Enter");
  const event = button("Event chime, at 0 ms");
  await drag(event, 0.5, (150 * perMs) / (await event.boundingBox()).width);
  await shows(/^Event/, ["Event chime, at 150 ms"]);
  await press("Delete", "ArrowDown", "Delete");
  await shows(/^(Event|(Hide|Show) [<g])/, ["Hide ground"]);
});

test("one of 600 clips is found, copied, renamed and removed", async () => {
  const clip = (index) => ({ name: `walk-${index}`, next: "walk-599", duration: 100, layers: [] });
  const { page, timeline, press } = await openClips(
    ...Array.from({ length: 600 }, (_, index) => clip(index)),
  );
  const list = page.getByRole("navigation", { name: "Clips" });
  const names = () => list.getByRole("option").evaluateAll((all) => all.map((one) => one.ariaLabel));
  expect((await names()).length).toBeLessThan(100);
  await list.getByLabel("Filter clips").fill("599");
  await list.getByRole("option", { name: "walk-599" }).click();
  await press("Control+d", "F2");
  await list.getByLabel("Name of the clip").fill("walk-0");
  await press("Enter");
  expect(await page.getByRole("alert").textContent()).toContain('another clip is called "walk-0"');
  await expect.poll(names).toEqual(["walk-599", "walk-599 2"]);
  await press("ArrowUp", "Delete");
  await page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await expect.poll(names).toEqual(["walk-599 2"]);

  await list.getByRole("button", { name: "Add clip" }).click();
  await list.getByLabel("Name of the clip").fill("jump");
  await press("Enter");
  await timeline.getByRole("button", { name: "jump still" }).waitFor();
  expect((await names()).at(-1)).toBe("jump");
  await list.getByRole("button", { name: "File" }).click();
  await list.getByRole("button", { name: "File", pressed: true }).waitFor();
});
