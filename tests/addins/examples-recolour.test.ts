import { existsSync } from "node:fs";
import { AnimationData } from "celwork";
import { load, save } from "celwork/node";
import { beforeAll, describe, expect, test } from "vitest";
import { useBrowser } from "../browser/harness.js";
import { image } from "../support/data.js";
import { useCommandLine } from "./examples-support.js";

const RED = [255, 0, 0, 255];
const GREEN = [0, 255, 0, 255];
const BLUE = [0, 0, 255, 255];
const MAGENTA = [255, 0, 255, 255];
const ROW = [MAGENTA, RED, [255, 0, 0, 90], BLUE, GREEN, [255, 0, 0, 0]];

describe("on the command line", () => {
  const { at, put, celwork, register } = useCommandLine();
  const pixelsOf = async (file, name) => [...(await load(at(file))).images.get(name).data];

  beforeAll(async () => {
    const images = {
      plain: "row.png",
      named: { src: "row.png", colorKey: "#f0f" },
      corner: { src: "row.png", colorKey: "corner" },
      implied: "row.png",
    };
    const clips = [{ name: "a", layers: [{ keyed: true, frames: [{ sprite: "part" }] }] }];
    const spec = { celwork: 1, images, sprites: { part: { image: "implied" } }, clips };
    await save(
      new AnimationData(spec, { "row.png": image(ROW.length, 1, (x) => ROW[x]) }),
      at("in.cel.json"),
    );
    await register("recolour");
  }, 60_000);

  test("swaps colours from a file and from pairs, keeps alpha and the original, and warns of the unmatched", async () => {
    put("map.json", { "#ff0000": "#00f", "#0000ff": "#fff", "#123456": "#000" });
    const result = await celwork(
      "recolour",
      "in.cel.json",
      "00f=f00",
      "--map",
      "map.json",
      "-o",
      "out.cel.json",
    );
    expect(result).toMatchObject({ code: 0, stderr: "warning: no pixel shows #123456\n" });
    expect(result.stdout).toContain("12 pixels recoloured");
    expect(await pixelsOf("out.cel.json", "plain")).toEqual(
      [MAGENTA, BLUE, [0, 0, 255, 90], RED, GREEN, ROW[5]].flat(),
    );
    expect(await pixelsOf("in.cel.json", "plain")).toEqual(ROW.flat());
  });

  test("leaves each kind of key clear, and makes no hole of a colour that becomes the key", async () => {
    const { stderr } = await celwork("recolour", "in.cel.json", "f0f=f00", "0f0=f0f", "-o", "keys.celz");
    expect(await pixelsOf("keys.celz", "plain")).toEqual(ROW.with(0, RED).with(4, MAGENTA).flat());
    for (const name of ["named", "corner", "implied"]) {
      expect(await pixelsOf("keys.celz", name)).toEqual(ROW.with(4, [255, 0, 254, 255]).flat());
      expect(stderr).toContain(`the key of "${name}"`);
    }
  });

  test.concurrent.each([
    [[], "no colours were given"],
    [["f00=blue"], '"blue" is not a colour'],
    [["--map", put("list.json", ["#f00"])], "list.json: a palette map is an object"],
  ])("refuses %#, and writes nothing", async (args, message) => {
    const result = await celwork("recolour", "in.cel.json", ...args, "-o", "never.celz");
    expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(message) });
    expect(existsSync(at("never.celz"))).toBe(false);
  });
});

describe("in a page", () => {
  const browser = useBrowser(new URL("./examples-page.ts", import.meta.url));

  test("the panel follows the data, and it and the button each make one edit", async () => {
    const { page, call } = browser;
    const shown = () =>
      page
        .locator("label:visible")
        .allInnerTexts()
        .then((texts) => texts.map((text) => text.trim()));
    await call("mountRecolour");
    await page.getByRole("button", { name: "Turn hues" }).click();
    expect(await shown()).toEqual([]);

    await call("openPixels", [MAGENTA, MAGENTA, BLUE, RED, RED, ROW[2], ROW[5]]);
    expect(await shown()).toEqual(["#ff0000, 75%", "#0000ff, 25%"]);
    await page.getByLabel("#ff0000").fill("#102030");
    expect(await shown()).toEqual(["#102030, 75%", "#0000ff, 25%"]);
    expect(await page.evaluate("document.activeElement.value")).toBe("#102030");

    await page.getByRole("button", { name: "Turn hues" }).click();
    const turned = [48, 16, 32, 255];
    expect(await call("edited")).toEqual({
      labels: ["Recolour #ff0000 to #102030", "Turn hues"],
      bytes: [MAGENTA, MAGENTA, RED, turned, turned, turned.with(3, 90), ROW[5]].flat(),
    });
  });
});
