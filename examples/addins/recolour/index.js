import { hexOf, turnHue } from "./colours.js";
import { readPaletteMap } from "./palette-map.js";
import { mountPalette } from "./panel.js";
import { recolour } from "./pixels.js";

/** @import { Addin, AddinHost, CommandContext } from "celwork/addin" */

/** @type {Addin} */
export default {
  connect(host) {
    host.addCommand({
      name: "recolour",
      description: "Recolours sprites by pairs of colours such as ff0000=0044ff, or by a palette map",
      data: "edit",
      arguments: ["[pairs...]"],
      options: { map: { description: 'a JSON file such as { "#ff0000": "#0044ff" }' } },
      run: (context) => runRecolour(host, context),
    });
    host.addButton({
      name: "turn-hues",
      label: "Turn hues",
      description: "Turns red to green, green to blue and blue to red",
      isEnabled: () => (host.data?.images.names.length ?? 0) > 0,
      run() {
        if (host.data !== undefined) {
          host.edit("Turn hues", (data) => recolour(data, turnHue));
        }
      },
    });
    host.addPanel({ name: "palette", title: "Palette", mount: (element) => mountPalette(element, host) });
  },
};

/**
 * @param {AddinHost} host
 * @param {CommandContext} context
 */
async function runRecolour(host, context) {
  const map = await readPaletteMap(context);
  host.edit("Recolour", (data) => {
    const { pixels, matched, nudged } = recolour(data, (colour) => map.get(colour));
    for (const colour of map.keys()) {
      if (!matched.has(colour)) {
        context.warn(`no pixel shows ${hexOf(colour)}`);
      }
    }
    for (const name of nudged) {
      context.warn(`a new colour is the key of ${JSON.stringify(name)}, so its blue is one step off there`);
    }
    context.print(`${pixels.toLocaleString("en")} ${pixels === 1 ? "pixel" : "pixels"} recoloured`);
  });
}
