import { test } from "vitest";
import { addTriangle, bvhText, fbxWith, hero, PNG } from "../models/support.js";
import { useSharedFolder } from "./shared-folder.js";
import { openFiles, titled, told } from "./support.js";

const folder = useSharedFolder();

test("an FBX opens with the texture that lies in its folder, and so do a chosen FBX and a BVH", async () => {
  const crate = fbxWith((fbx) => fbx.texture(fbx.material(addTriangle(fbx).node), "G:\\art\\wood.png"));
  const files = { "crate.fbx": crate.binary(), "textures/wood.png": Buffer.from(PNG), "walk.bvh": bvhText() };
  const page = await folder.open("crate.fbx", files);
  await titled(page, "crate.fbx");
  await told(page, 'so "textures/wood.png" was used');
  await openFiles(page, {
    name: "Jump.fbx",
    mimeType: "application/octet-stream",
    buffer: fbxWith(hero).ascii(),
  });
  await titled(page, "Jump.fbx");
  await page.getByText("Jump", { exact: true }).first().waitFor();
  await openFiles(page, folder.at("walk.bvh"));
  await titled(page, "walk.bvh");
  await page.getByText("Left leg", { exact: true }).first().waitFor();
});
