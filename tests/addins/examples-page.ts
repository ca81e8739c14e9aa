import { AnimationData } from "celwork";
import { Addins } from "celwork/addin";
import recolour from "../../examples/addins/recolour/index.js";

const labels = [];
const addins = new Addins({
  environment: "studio",
  onEdit(label, apply) {
    labels.push(label);
    apply();
  },
});

/** Shows the panel and the button of the recolouring add-in, as an editor would. */
export async function mountRecolour() {
  await addins.connect("recolour", recolour);
  const [{ item: button }] = addins.buttons;
  const panel = document.createElement("section");
  addins.panels[0].item.mount(panel);
  document.body.append(
    panel,
    Object.assign(document.createElement("button"), { textContent: button.label, onclick: button.run }),
  );
}

/** Opens one row of pixels, whose key is its first. */
export function openPixels(pixels) {
  const spec = { celwork: 1, images: { row: { src: "row.png", colorKey: "corner" } }, clips: [] };
  const row = { width: pixels.length, height: 1, data: new Uint8ClampedArray(pixels.flat()) };
  addins.data = new AnimationData(spec, { "row.png": row });
}

export function edited() {
  return { labels, bytes: [...addins.data.images.get("row").data] };
}
