// A user's program. The package check compiles and runs it outside the checkout.
import { CelworkError, Player, Stage } from "celwork";
import { Addins } from "celwork/addin";
import type { CelPlayerElement } from "celwork/element";
import { toBytes } from "celwork/formats";
import { load, loadRig } from "celwork/node";
import { Crowd } from "celwork/rig";
import { SoftwareRenderer } from "celwork/software";
import type { MountOptions } from "celwork/web";

export type BrowserTypes = [CelPlayerElement, MountOptions];

const bundle = await toBytes(await load("baked.cel.json"));
const stage = new Stage({ width: 64, height: 64 });
const knight = stage.add(new Player(await load(bundle, { addins: new Addins() }), { x: 32, y: 56 }));
knight.play("walk", { startTime: 0 });
stage.update(350);
const renderer = new SoftwareRenderer();
stage.draw(renderer);

const crowd = new Crowd(await loadRig("knight/knight.glb"), { capacity: 1 });
crowd.add().play("walk");
crowd.update(350);

const findings = {
  draws: renderer.toImage().data.some((byte) => byte > 0),
  picks: stage.pick(32, 32) === knight,
  poses: crowd.skinMatrices.some((number) => number !== 0),
  sharesErrors: (await load("absent.json").catch((error: unknown) => error)) instanceof CelworkError,
};
if (Object.values(findings).includes(false)) {
  throw new Error(`The installed package does not work: ${JSON.stringify(findings)}`);
}
