import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { load, loadRig } from "celwork/node";
import { expect, test } from "vitest";
import { useSite } from "../web/load-support.js";
import { ENTRIES, inCorpus } from "./support.js";

const site = useSite();

const dracoFile = (name) => readFileSync(createRequire(import.meta.url).resolve(`draco3dgltf/${name}`));

test.each(["Draco-skater-male", "Draco-wind-turbine"])("%s loads in a browser as in Node", async (name) => {
  const path = inCorpus(`gltf/${name}/model.gltf`);
  const { buffers, images = [] } = JSON.parse(readFileSync(path, "utf8"));
  const uris = [...buffers, ...images].map(({ uri }) => uri).filter((uri) => uri && !uri.startsWith("data:"));
  for (const uri of ["model.gltf", ...uris])
    site.serve({ [uri]: readFileSync(new URL(uri, pathToFileURL(path))) });
  for (const file of ["draco_decoder_gltf_nodejs.js", "draco_decoder_gltf.wasm"]) {
    site.files[`/draco/${file}`] = dracoFile(file);
  }
  await site.page.addScriptTag({ url: "/draco/draco_decoder_gltf_nodejs.js" });
  const meshes = await site.run(async ({ loadRig }) => {
    const rig = await loadRig("model.gltf", { createDracoDecoder: () => DracoDecoderModule() });
    return rig.meshes.map(({ positions, indices }) => `${positions} ${indices}`);
  });
  expect(meshes).toEqual(
    (await loadRig(path)).meshes.map(({ positions, indices }) => `${positions} ${indices}`),
  );
});

test("each PNG that Node reads decodes to the same bytes in a browser", async () => {
  const files = ENTRIES.filter(({ file }) => /\.png$/i.test(file));
  let compared = 0;
  for (const [index, { file }] of files.entries()) {
    const data = await load(inCorpus(file), { grid: [1, 1] }).catch(() => undefined);
    if (data?.format !== "png") continue;
    site.serve({ [index]: readFileSync(inCorpus(file)) });
    const digest = await site.run(async ({ load, pixelsOf }, url) => {
      const hash = await crypto.subtle.digest("SHA-1", pixelsOf(await load(url, { grid: [1, 1] })));
      return [...new Uint8Array(hash)];
    }, String(index));
    expect.soft(digest, file).toEqual([...createHash("sha1").update(data.images.get("sheet").data).digest()]);
    compared++;
  }
  expect(compared).toBeGreaterThan(0);
}, 600_000);
