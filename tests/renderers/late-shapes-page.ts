// A page of its own, since it must start without the code for meshes.
import { Player, Stage } from "celwork";
import { enableSkeletons } from "celwork/skeleton";
import { SoftwareRenderer } from "celwork/software";
import { WebGLRenderer } from "celwork/web";
import { dataOf, image, layerData } from "../support/data.js";

/** What WebGL and software draw: first a sprite alone, and then a mesh beside it. */
export function drawBoth() {
  const stage = new Stage({ width: 24, height: 8, background: "#000000" });
  const webgl = new WebGLRenderer(document.createElement("canvas"), { preserveDrawingBuffer: true });
  const software = new SoftwareRenderer();
  const draw = () => {
    stage.draw(webgl);
    stage.draw(software);
    const context = new OffscreenCanvas(24, 8).getContext("2d");
    context.drawImage(webgl.canvas, 0, 0);
    return [[...context.getImageData(0, 0, 24, 8).data], [...software.toImage().data]];
  };
  stage.add(
    new Player(
      layerData(
        {},
        image(8, 8, () => [255, 0, 0, 255]),
      ),
    ),
  );
  const before = draw();
  enableSkeletons();
  const mesh = {
    type: "mesh",
    image: "sheet",
    vertices: [10, 0, 23.3, 0, 10, 7.7],
    uvs: [0, 0, 1, 0, 0, 1],
    triangles: [0, 1, 2],
  };
  const skeleton = {
    bones: [{ name: "root" }],
    slots: [{ name: "body", bone: "root", attachment: "mesh" }],
    skins: [{ name: "default", attachments: { body: { mesh } } }],
  };
  stage.add(new Player(dataOf({ celwork: 2, skeleton, clips: [{ name: "a", layers: [] }] }, image(8, 8))));
  return { before, after: draw() };
}
