import { pictureOf } from "../support/pictures.js";
import { FRAME, itemsOnCpu, makeWorld, SETTLED } from "../support/scenery.js";
import { compare, SIDE } from "./hosts.js";
import { inHost } from "./stage-hosts.js";

/** Has a host play a stage until it has scenery, and software draw its twin. */
export const playScenery = inHost(async (host) => {
  const [ours, plain] = [1, 1].map((seed) => makeWorld(seed));
  for (const { stage } of [ours, plain]) {
    stage.resize(SIDE, SIDE);
    stage.camera.zoom = 0.7;
    stage.update(0);
  }
  host.view(ours.stage);
  for (let frame = 0; frame < SETTLED + 4; frame++) {
    for (const { move } of [ours, plain]) move(frame * FRAME);
    await new Promise((resolve) => setTimeout(resolve));
    host.step(20);
    plain.stage.update(ours.stage.scene.now);
  }
  const onCpu = itemsOnCpu(ours.stage) / itemsOnCpu(plain.stage);
  return { onCpu, ...compare(host.pixels(), pictureOf(plain.stage).data, 8) };
});
