import sharp from "sharp";
import { expect, test } from "vitest";
import { asepriteFile, cel, layer } from "../support/aseprite-writer.js";
import { image } from "../support/data.js";
import { dragBy, openFiles, pngOf, SQUARES, saved, useStudio } from "./support.js";

const studio = useStudio();

const pngFile = async (name, pixels) => ({ name, mimeType: "image/png", buffer: await pngOf(pixels) });

const jsonFile = (name, value) => ({
  name,
  mimeType: "application/json",
  buffer: Buffer.from(JSON.stringify(value)),
});

async function showHitTest(page) {
  await page.getByRole("button", { name: "View options" }).click();
  await page.getByLabel("Hit test").click();
  await page.getByRole("button", { name: "View options" }).click();
}

test("the gallery opens an example, and shows the effects on an image of your choice", async () => {
  const page = await studio.open();
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.getByRole("button", { name: /^Girl/ }).click();
  await page.getByRole("heading", { name: "girl.cel.json" }).waitFor();
  await page.getByRole("button", { name: "Pause" }).waitFor();
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.getByRole("button", { name: "Celwork Studio" }).click();
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: /^Effects on your image/ }).click();
  await (await choosing).setFiles(await pngFile("mine.png", SQUARES));
  await page.getByRole("heading", { name: "effects-board" }).waitFor();
  const [, ...layers] = (await saved(page)).clips[0].layers;
  expect(layers.slice(0, 5).map(({ blend = "normal", keyed = true }) => `${blend} ${keyed}`)).toEqual([
    "copy false",
    "copy true",
    "normal false",
    "normal true",
    "add true",
  ]);
  expect(layers.slice(6).map((layer) => layer.name in layer)).toEqual([true, true, true, true, true]);
});

test("a bare sheet is sliced: the grid is guessed, a click picks the key, and each row becomes a clip", async () => {
  const page = await studio.open();
  await openFiles(page, await pngFile("hero.png", SQUARES));
  const slicer = page.getByRole("dialog", { name: "Slice hero.png" });
  expect(await slicer.getByLabel("Grid columns").inputValue()).toBe("3");
  await slicer.getByLabel("The sheet").click({ position: { x: 2, y: 2 } });
  await slicer.getByLabel("Cell width").fill("99");
  await slicer.getByLabel("Cell width").press("Enter");
  await slicer.getByRole("status").getByText(/99/).waitFor();
  await slicer.getByLabel("Cell width").fill("16");
  await slicer.getByLabel("Clip per row").click();
  await slicer.getByRole("button", { name: "Slice" }).click();
  await page.getByRole("heading", { name: "hero.png" }).waitFor();
  const { images, clips } = await saved(page);
  expect(images.sheet.colorKey).toBe("#fa00fa");
  expect(clips.map(({ name, layers: [{ cells }] }) => [name, cells.first, cells.count, cells.width])).toEqual(
    [
      ["row 1", 0, 3, 16],
      ["row 2", 3, 2, 16],
    ],
  );
});

test("the grid is also guessed where the pictures touch", async () => {
  const page = await studio.open();
  const diamonds = image(64, 48, (x, y) => [
    9,
    9,
    9,
    Math.abs((x % 16) - 7.5) + Math.abs((y % 16) - 7.5) < 9 ? 255 : 0,
  ]);
  await openFiles(page, await pngFile("tight.png", diamonds));
  expect(await page.getByLabel("Grid columns").inputValue()).toBe("4");
  expect(await page.getByLabel("Grid rows").inputValue()).toBe("3");
});

test("a layer's onion skin shows over the layers below it, red before and blue after", async () => {
  const page = await studio.open();
  const frames = [0, 20, 40].map((x) => ({ image: "white", offset: [x, 0] }));
  const layers = [{ frames: [{ image: "black" }] }, { name: "hop", frames }];
  const images = { white: "white.png", black: "black.png" };
  await openFiles(page, [
    jsonFile("a.cel.json", { celwork: 1, size: [60, 20], images, clips: [{ name: "a", layers }] }),
    await pngFile(
      "white.png",
      image(20, 20, () => [255, 255, 255, 255]),
    ),
    await pngFile(
      "black.png",
      image(60, 20, () => [0, 0, 0, 255]),
    ),
  ]);
  await page.getByRole("button", { name: "Frame 1, 100 ms" }).click();
  await page.getByRole("button", { name: "Handles" }).click();
  await page.getByRole("button", { name: "Onion skin" }).click();
  const shot = await page.screenshot({ clip: await page.locator(".canvas-edge").boundingBox() });
  const { data, info } = await sharp(shot).removeAlpha().raw().toBuffer({ resolveWithObject: true });
  const [before, now, after] = [1, 3, 5].map((sixths) => {
    const at = 3 * ((info.height >> 1) * info.width + Math.round((sixths * info.width) / 6));
    return [...data.subarray(at, at + 3)];
  });
  expect(now).toEqual([255, 255, 255]);
  expect(before[0]).toBeGreaterThan(Math.max(120, before[2]));
  expect(after[2]).toBeGreaterThan(Math.max(120, after[0]));
});

test("a layer is added straight from an image file", async () => {
  const page = await studio.open();
  await openFiles(page, jsonFile("a.cel.json", { celwork: 1, clips: [{ name: "a", layers: [] }] }));
  await page.getByRole("button", { name: "Add layer" }).click();
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "From a file" }).click();
  await (await choosing).setFiles(await pngFile("mine.png", SQUARES));
  await page.getByRole("button", { name: "Hide mine" }).waitFor();
  expect((await saved(page)).clips[0].layers).toEqual([{ name: "mine", frames: [{ image: "mine" }] }]);
});

test("a layer that is hidden in the data starts with its eye closed, and can be shown and picked", async () => {
  const page = await studio.open();
  const frames = [{ image: "block" }];
  const hat = { name: "hat", frames, fade: { values: [0] }, extensions: { celwork: { hidden: true } } };
  const clips = [{ name: "a", layers: [{ name: "body", frames }, hat] }];
  const spec = { celwork: 1, size: [40, 40], images: { block: "block.png" }, clips };
  await openFiles(page, [jsonFile("a.cel.json", spec), await pngFile("block.png", image(40, 40))]);
  await showHitTest(page);
  const edge = await page.locator(".canvas-edge").boundingBox();
  const hover = (across) => page.mouse.move(edge.x + edge.width / 2 + across, edge.y + edge.height / 2);
  await hover(0);
  await page.getByText("Hit: body").waitFor();
  await page.getByRole("button", { name: "Hide body" }).click();
  await page.getByRole("button", { name: "Show hat" }).click();
  await hover(1);
  await page.getByText("Hit: hat").waitFor();
  const clip = { x: edge.x + edge.width / 4, y: edge.y + edge.height / 4, width: 1, height: 1 };
  const shot = await page.screenshot({ clip });
  expect([...(await sharp(shot).removeAlpha().raw().toBuffer())]).toEqual([255, 255, 255]);
  expect((await saved(page)).clips).toEqual(clips);
});

test("a click selects by pixel, and each handle moves its own field, a drag being one step", async () => {
  const page = await studio.open();
  const frames = [{ image: "disc", sockets: { hand: [30, 10] } }];
  const top = {
    name: "top",
    frames,
    rotate: { values: [90], center: [20, 20] },
    scale: { values: [1], center: [0, 40] },
    path: {
      points: [
        [0, 0],
        [0, 60],
      ],
      duration: 1000,
    },
  };
  const spec = {
    celwork: 1,
    size: [200, 200],
    images: { disc: "disc.png" },
    clips: [{ name: "a", layers: [{ name: "under", frames, origin: [-18, -18] }, top] }],
  };
  const disc = image(40, 40, (x, y) => [255, 255, 255, Math.hypot(x - 19.5, y - 19.5) < 20 ? 255 : 0]);
  await openFiles(page, [jsonFile("a.cel.json", spec), await pngFile("disc.png", disc)]);
  await showHitTest(page);
  await page.keyboard.press("1");
  const { x, y } = await page.locator(".canvas-edge").boundingBox();
  await page.mouse.move(x + 2, y + 2);
  await page.getByText("Hit: under").waitFor();
  await page.mouse.click(x + 20, y + 20);
  await page.getByRole("button", { name: "Snap", exact: true }).click();

  const handle = (name) => page.getByRole("button", { name: `Move ${name}`, exact: true });
  await dragBy(page, handle("socket hand"), 0, 8);
  await dragBy(page, handle("path point 2"), 30, 0);
  await dragBy(page, handle("path point 2"), 50, 50);
  await page.keyboard.press("Control+z");
  await page.getByRole("button", { name: /^Scale,/ }).click();
  await handle("scale centre").press("ArrowRight");
  await page.getByRole("button", { name: /^Rotate,/ }).click();
  await dragBy(page, handle("rotation centre"), 10, 0);
  await page.locator(".view > canvas").press("Shift+ArrowDown");
  expect((await saved(page)).clips[0].layers[1]).toMatchObject({
    // The picture is turned by a quarter, so down on the screen is along its x.
    frames: [{ sockets: { hand: [38, 10] } }],
    path: {
      points: [
        [0, 0],
        [30, 60],
      ],
    },
    scale: { center: [1, 40] },
    rotate: { center: [30, 20] },
    origin: [0, 10],
  });
});

test("of files that come together, one that is no animation is passed over", async () => {
  const page = await studio.open();
  const buffer = Buffer.from(asepriteFile([[layer("ink"), cel(0, [[9, 0, 0, 255]])]]));
  await openFiles(page, [
    jsonFile("notes.json", {}),
    { name: "walk.aseprite", mimeType: "text/plain", buffer },
  ]);
  await page.getByRole("heading", { name: "walk.aseprite" }).waitFor();
});

test("a path point that is removed in the viewport leaves the path its time", async () => {
  const page = await studio.open();
  const path = { points: [0, 40, 80].map((x) => [x, 30]), durations: [100, 200] };
  const clips = [{ name: "a", layers: [{ name: "top", frames: [{ image: "a" }], path }] }];
  await openFiles(page, [
    jsonFile("a.cel.json", { celwork: 1, images: { a: "a.png" }, clips }),
    await pngFile("a.png", SQUARES),
  ]);
  await page.getByRole("button", { name: "top", exact: true }).click();
  await page.getByRole("button", { name: "Move path point 2" }).click();
  await page.keyboard.press("Delete");
  expect((await saved(page)).clips[0].layers[0].path.durations).toEqual([300]);
});

test("a dropped file that is bad shows its error as text, and leaves the open work alone", async () => {
  const page = await studio.open();
  await page.getByRole("button", { name: /^Puppy/ }).click();
  await page.getByRole("heading", { name: "puppy.cel.json" }).waitFor();
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['{ "celwork": 1, "clips": [], "<b>bold</b>": 1 }'], "bad.cel.json"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  });
  expect(await page.getByRole("alert").textContent()).toMatch(/bad\.cel\.json.*<b>bold<\/b>.*unknown field/);
  expect(await page.getByRole("heading", { level: 1 }).textContent()).toBe("puppy.cel.json");
});
