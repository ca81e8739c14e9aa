import { openViewer, type RigViewer, type ViewRigOptions } from "../bake/rig-viewer.js";
import type { RigData } from "../rig/rig-data.js";
import { webBakeHost } from "./bake-host.js";

/**
 * Makes a 3D model ready to be drawn at once, in any pose and from any side, with the rasteriser that `bake` uses.
 *
 * @example
 * const viewer = await viewRig(await loadRig("knight.glb"));
 * viewer.player.play("walk", { startTime: 0 });
 * viewer.player.update(350);
 * const { data, width } = viewer.draw({ size: [256, 256], heading: 135 });
 * context.putImageData(new ImageData(data, width), 0, 0);
 */
export function viewRig(rig: RigData, options: ViewRigOptions = {}): Promise<RigViewer> {
  return openViewer(rig, options, webBakeHost());
}
