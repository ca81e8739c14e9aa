import { realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { load } from "celwork/web";
import { expect, test } from "vitest";
import { Folder } from "../../src/cli/studio/folder.js";
import { gather } from "../../src/cli/studio/gather.js";
import { listOpenable } from "../../src/cli/studio/listing.js";
import { openMainOf } from "../../studio/opening/chosen-files.js";
import { armatureOf, fileOf, ATLAS as TEXTURE } from "../dragonbones/files.js";
import { PAGE } from "../formats/atlas-support.js";
import { bytesOf, failureOf, folderWith, SHEET } from "../loading/support.js";
import { ATLAS, spine } from "../spine/support.js";

const SPINE = { "hero.json": spine("4.2.1"), "all.atlas": ATLAS, "page.png": PAGE };
const BEAR = fileOf(armatureOf([{ name: "plain" }]));
const BINARY = { "bear.dbbin": "DBDT\0\0\0\x02", "bear_tex.json": TEXTURE, "sheet.png": SHEET };
const filesOf = (contents) => Object.entries(contents).map(([name, each]) => new File([bytesOf(each)], name));

test("the studio lists skeletons, and gathers an atlas of any name but no hidden file", async () => {
  const others = { "bear.json": BEAR, "parts.json": TEXTURE, ".private.json": {}, "sheet.png": SHEET };
  const root = realpathSync(folderWith({ ...SPINE, ...others, "layers.psd": "8BPS" })());
  const folder = new Folder(root);
  expect(await listOpenable(folder, [])).toEqual(
    expect.arrayContaining(["hero.json", "bear.json", "layers.psd"]),
  );
  const [hero, bear] = await Promise.all(
    ["hero.json", "bear.json"].map((name) => gather(folder, join(root, name), [])),
  );
  expect([hero.format, bear.format]).toEqual(["spine", "dragonbones"]);
  expect([...bear.sources.keys()].map((source) => basename(source))).not.toContain(".private.json");
});

test("among dropped files, a skeleton goes before its atlas and its image", async () => {
  const files = filesOf({ "texture.json": TEXTURE, "sheet.png": SHEET, "ursa.json": BEAR });
  expect((await load(files)).format).toBe("dragonbones");
  expect((await failureOf(load(filesOf(BINARY)))).message).toContain("export it as JSON");
  const mains = [];
  for (const dropped of [files, filesOf(BINARY)]) {
    await openMainOf(dropped, async (main) => mains.push(main.name));
  }
  expect(mains).toEqual(["ursa.json", "bear.dbbin"]);
});
