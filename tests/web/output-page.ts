// Runs in the browser.
import * as web from "celwork/web";

const base64Of = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** Calls `render` or `pack`. Each file comes back with its bytes in base 64, and a failure as its code and message. */
export async function write(method, url, name, options, abortAfter) {
  const source = await (url.endsWith(".glb") ? web.loadRig(url) : web.load(url));
  const stopper = new AbortController();
  const onProgress = (done) => done === abortAfter && stopper.abort();
  try {
    const result = await { render: web.render, pack: web.pack }[method](source, name, {
      ...options,
      onProgress,
      signal: stopper.signal,
    });
    const read = async (file) => [file.name, base64Of(new Uint8Array(await file.arrayBuffer())), file.type];
    return { ...result, files: await Promise.all(result.files.map(read)) };
  } catch ({ code, message }) {
    return { code, message };
  }
}

/** Draws the knight with one viewer, for each `{ time, ...camera }` in turn. */
export async function view(options, shots) {
  const { player, draw } = await web.viewRig(await web.loadRig("/knight.glb"), options);
  player.play("walk", { startTime: 0 });
  return shots.map(({ time, ...camera }) => {
    player.update(time);
    const { data, project } = draw(camera);
    return { pixels: base64Of(data), hand: project(player.boneMatrix("handslot.r").subarray(12)) };
  });
}
