import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { load } from "celwork/node";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../loading/support.js";
import { MAIN, serveStudio } from "./serve.js";
import { examplePath, useStudio } from "./support.js";

const studio = useStudio();

test("a palette, a shadow and equipment outlast a reload, and bake as on the command line", async () => {
  const at = folderWith({
    "knight.glb": readFileSync(examplePath("knight/knight.glb")),
    "dusk.gpl": readFileSync(new URL("../fixtures/v1-bake/dusk.gpl", import.meta.url)),
    "bad.hex": Buffer.from("ff0000\nblue\n"),
  });
  const server = await serveStudio(at(".settings"), at("knight.glb"));
  onTestFinished(() => server.stop());
  const page = await studio.open(server.url);
  const dialog = page.getByRole("dialog");
  const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();
  const type = async (label, text) => {
    await page.getByLabel(label, { exact: true }).fill(text);
    await page.keyboard.press("Enter");
  };
  const choose = async (button, file) => {
    const choosing = page.waitForEvent("filechooser");
    await press(button);
    await (await choosing).setFiles(file);
  };
  await page.getByLabel("Filter bones").fill("handslot.r");
  await page.getByRole("treeitem").last().click();
  await press("Add socket");
  await type("Name", "sword");
  await choose("Attach a model…", examplePath("knight/sword.glb"));
  await page.getByRole("button", { name: "Remove prop" }).waitFor();

  await press("Bake…");
  await type("Size width", "48");
  await type("Size height", "48");
  await type("Frames in each clip", "2");
  await dialog.getByLabel("Style").selectOption("pixel");
  await choose("Choose a palette…", at("bad.hex"));
  await dialog.getByText(/bad\.hex.*"blue" must be a hex colour/).waitFor();
  await choose("Choose a palette…", at("dusk.gpl"));
  await dialog.getByRole("button", { name: "5 colours" }).waitFor();
  await type("Colours", "5");
  await dialog.getByLabel("Shadow", { exact: true }).selectOption("cast");
  await dialog.getByRole("checkbox", { name: "sword" }).check();
  await dialog.getByText(/^48×48 px, 2 frames/).waitFor();

  page.on("dialog", (question) => question.accept());
  await page.reload();
  await press("Bake…");
  expect(await dialog.getByRole("checkbox", { name: "sword" }).isChecked()).toBe(true);
  await press("Bake", dialog);
  await page.getByRole("heading", { name: "knight.cel.json · unsaved" }).waitFor();
  await press("Save");
  await press("Save", dialog);
  await page.getByRole("status").getByText("Saved knight.cel.json").waitFor();

  const flags =
    "--size 48x48 --frames 2 --look pixel --palette dusk.gpl --colors 5 --shadow cast -o cli.cel.json";
  const sword = [
    "--socket",
    "sword=handslot.r",
    "--equipment",
    `sword=sword=${examplePath("knight/sword.glb")}`,
  ];
  execFileSync(process.execPath, [MAIN, "bake", "knight.glb", ...flags.split(" "), ...sword], {
    cwd: at(),
    stdio: "pipe",
  });
  const [ours, theirs] = await Promise.all(["knight", "cli"].map((stem) => load(at(`${stem}.cel.json`))));
  expect(ours.toJSON().clips[0].layers.map(({ name }) => name)).toEqual(["shadow", "body", "sword"]);
  expect(ours.toJSON().clips).toEqual(theirs.toJSON().clips);
  const pixelsOf = ({ images }) => Buffer.from(images.get(images.names[0]).data).toString("base64");
  expect(pixelsOf(ours)).toBe(pixelsOf(theirs));
});
