import { classNamesFor } from "./names.js";
import { layOut, paintSheet } from "./sheet.js";
import { writeStylesheet } from "./stylesheet.js";

/** @import { Addin, Exporter } from "celwork/addin" */

/** @type {Exporter} */
const exporter = {
  name: "css-steps",
  description: "CSS steps() animations: one sheet, and a class for each clip",
  extensions: [".css"],
  options: {
    prefix: { description: "what each class starts with; by default, the output's name" },
    scale: { description: "multiplies all sizes", type: "number", default: 1 },
    fps: { description: "frames a second, for clips that move smoothly", type: "number", default: 30 },
  },
  async write(data, { name, stem, options, film, encodePng, warn }) {
    const clips = [...data.clips].map((clip) => clip.name);
    if (clips.length === 0) {
      throw new Error("the animation has no clips");
    }
    const films = [];
    for (const clip of clips) {
      films.push(await film(clip, { fps: Number(options.fps), scale: Number(options.scale) }));
    }
    const layout = layOut(films);
    // NAME.png is often the image that the animation came from.
    const sheet = `${stem}.steps.png`;
    const css = writeStylesheet(layout.strips, {
      classes: classNamesFor(clips, String(options.prefix ?? stem), warn),
      sheet,
      isPixelArt: data.images.names.every((image) => data.images.get(image).filter === "nearest"),
    });
    return [
      { name: sheet, content: await encodePng(paintSheet(layout)) },
      { name, content: css },
    ];
  },
};

/** @type {Addin} */
export default {
  connect(host) {
    host.addExporter(exporter);
  },
};
