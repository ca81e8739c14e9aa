import * as web from "celwork/web";

/** What the scenarios use, in a page or in a worker. */
const tools = {
  ...web,
  failureOf: (work) =>
    work.then(
      () => ({ name: "no failure" }),
      ({ name, code, message }) => ({ name, code, message }),
    ),
  bytesAt: async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer()),
  /** A file as a drop gives it, or a folder input if its path has a folder. */
  async fileOf(path, url = path) {
    const file = new File([await tools.bytesAt(url)], path.split("/").at(-1));
    return path.includes("/") ? Object.defineProperty(file, "webkitRelativePath", { value: path }) : file;
  },
  /** The memory behind the first image. */
  pixelsOf: (data) => data.images.get(data.images.names[0]).data,
};

globalThis.tools = tools;
if (typeof document === "undefined") {
  self.onmessage = async ({ data: url }) => {
    const work = web.load(url).then((data) => data.clips.get(0).name);
    self.postMessage(await work.catch(({ message }) => message));
  };
}
