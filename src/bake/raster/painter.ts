import { compileKernel, Workspace } from "../../base/wasm.js";
import { MemoryPlan } from "./memory-plan.js";
import { drawInnerLines, withOutline } from "./outline.js";
import { WASM_HEX } from "./raster.generated.js";
import { PART, type RasterSpace, SCENE } from "./records.js";
import type { Camera, RasterPose, RasterScene, Shot } from "./scene.js";
import { writeScene } from "./write-scene.js";

/** One pose, to be seen from several sides. */
export interface Task {
  readonly pose: RasterPose;
  readonly cameras: readonly Camera[];
}

/** The triangle rasteriser. A picture depends only on its task, so any painter of a scene gives the same bytes. */
export class Painter {
  private readonly plan: MemoryPlan;
  private readonly space: RasterSpace;

  constructor(private readonly scene: RasterScene) {
    this.plan = new MemoryPlan(scene);
    this.space = new Workspace(compileKernel(WASM_HEX), this.plan.bytes);
    writeScene(this.space, this.plan, scene);
  }

  paint({ pose, cameras }: Task): Shot[] {
    const { plan, space } = this;
    space.floats.set(pose.positions, plan.positions >> 2);
    space.floats.set(pose.normals, plan.normals >> 2);
    pose.mirrored.forEach((isMirrored, part) => {
      space.words[(plan.parts >> 2) + part * PART.words + PART.isMirrored] = Number(isMirrored);
    });
    return cameras.map((camera) => withOutline(this.shoot(camera), this.scene));
  }

  private shoot({ axes, scale, anchor }: Camera): Shot {
    const { plan, scene } = this;
    const { floats, words, kernel } = this.space;
    const { supersample } = scene.look;
    const zoom = scale * supersample;
    const origin = [anchor[0] * supersample, anchor[1] * supersample, 0, 0];
    const first = plan.scene >> 2;
    floats.set(
      [...axes.flatMap((axis) => [...axis, 0]), ...origin, zoom, -zoom, zoom, 0],
      first + SCENE.axisX,
    );
    kernel.draw(plan.scene, plan.scratch);
    const [x, y, right, bottom] = words.subarray(first + SCENE.left);
    const [width, height] = [right - x, bottom - y];
    const copy = (address: number): Uint32Array<ArrayBuffer> =>
      new Uint32Array(words.buffer, address, width * height).slice();
    const normals = scene.hasNormals ? copy(plan.normalPixels) : undefined;
    const shot = { x, y, width, height, colors: copy(plan.colorPixels), normals };
    if (plan.depthPixels !== 0) {
      drawInnerLines(shot, floats.subarray(plan.depthPixels >> 2), scene.look);
    }
    return shot;
  }
}
