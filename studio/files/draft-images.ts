import type { AnimationData, AnimationSpec } from "celwork";
import type { Addins } from "celwork/addin";
import { toBytes } from "celwork/formats";
import { load } from "celwork/web";

// A bundle gives its images paths of its own. The true ones are kept apart, and put back afterwards.

export async function bundleOf(data: AnimationData): Promise<Blob> {
  return new Blob([await toBytes(data)]);
}

export function sourcesIn({ images = {} }: AnimationSpec): [image: string, src: string][] {
  return Object.entries(images).map(([name, image]) => [name, typeof image === "string" ? image : image.src]);
}

/** An image's pixels never change, so these tell whether a bundle still has the right ones. */
export function pixelsIn(data: AnimationData): Map<string, Uint8ClampedArray> {
  return new Map(data.images.names.map((name) => [name, data.images.get(name).data]));
}

/** Makes data of a spec, with the images of a bundle that may have an earlier spec. */
export async function loadWithImages(
  spec: AnimationSpec,
  bundle: Blob,
  addins: Addins,
): Promise<AnimationData> {
  const { unzipSync } = await import("fflate");
  const files = unzipSync(new Uint8Array(await bundle.arrayBuffer()));
  const paths = new Map(sourcesIn(JSON.parse(new TextDecoder().decode(files["animation.json"]))));
  const images = Object.entries(spec.images ?? {}).map(([name, image]) => {
    const src = paths.get(name);
    return [name, typeof image === "string" ? src : { ...image, src }];
  });
  const json = JSON.stringify(spec.images ? { ...spec, images: Object.fromEntries(images) } : spec);
  const data = await load(new Blob([json]), { files, addins, cache: false });
  data.batch(() => {
    for (const [name, src] of sourcesIn(spec)) {
      data.images.update(name, { src });
    }
  });
  return data;
}
