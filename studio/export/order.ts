import type { AnimationData, AnimationSpec, RgbaImage } from "celwork";
import { type PackOptions, pack, type RenderOptions, render } from "celwork/web";
import type { JobControls, Product } from "./job.js";

/** An export, as plain data. */
export type Order =
  | { readonly task: "render"; readonly name: string; readonly options: RenderOptions }
  | { readonly task: "pack"; readonly name: string; readonly options: PackOptions };

/** What the worker is sent. */
export interface Request {
  readonly order: Order;
  readonly spec: AnimationSpec;
  readonly images: Record<string, RgbaImage>;
}

/** What it answers. It "declines" data that only the page can play, for an add-in's easing. */
export type Reply =
  | { readonly kind: "progress"; readonly done: number; readonly total: number }
  | { readonly kind: "done"; readonly product: Product }
  | { readonly kind: "failed"; readonly message: string }
  | { readonly kind: "declined" };

export async function carryOut(
  order: Order,
  data: AnimationData,
  controls: Partial<JobControls>,
): Promise<Product> {
  if (order.task === "pack") {
    return pack(data, order.name, { ...order.options, ...controls });
  }
  const notes: string[] = [];
  const { files, warnings } = await render(data, order.name, {
    ...order.options,
    ...controls,
    createVideoWriter: async (video) => (await import("./video-writer.js")).createVideoWriter(video, notes),
  });
  return { files, warnings: [...warnings, ...notes] };
}
