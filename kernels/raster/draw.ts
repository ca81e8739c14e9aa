import { Band } from "./band";
import { cover } from "./cover";
import { listFaces, project } from "./faces";
import { FACE_BYTES, Face, Scene } from "./records";
import { resolve } from "./resolve";

/** Four of these bytes are a float far below any depth. */
const FARTHEST_BYTE: u8 = 0xfe;

/** Draws the pose, a band at a time, so that memory does not grow with the picture. `scratch` has 48 bytes. */
export function draw(scene: Scene, scratch: usize): void {
  project(scene);
  const samples = scene.samples;
  const rowSamples = (scene.right - scene.left) * samples * samples;
  if (rowSamples === 0) {
    return;
  }
  const end = listFaces(scene);
  const rows = scene.bandSamples / rowSamples;
  for (let top = scene.top; top < scene.bottom; top += rows) {
    const bottom = min(top + rows, scene.bottom);
    const count = Band.sampleAt(
      scene,
      top * samples,
      scene.right * samples,
      Band.stripOf(bottom * samples - 1),
    );
    memory.fill(scene.depths, FARTHEST_BYTE, count << 2);
    memory.fill(scene.owners, 0, count << 2);
    if (scene.layers) {
      memory.fill(scene.layerCounts, 0, count);
    }
    for (let address = scene.faces; address < end; address += FACE_BYTES) {
      const face = changetype<Face>(address);
      if (face.top < bottom * samples && face.bottom > top * samples) {
        cover(scene, face, top * samples, bottom * samples);
      }
    }
    resolve(scene, top, bottom, scratch);
  }
}
