import { resolve } from "node:path";
import type { BakeSheetOptions } from "../bake/options.js";
import { isWebUrl } from "../loader/uri-kind.js";
import { pathOf } from "./platform.js";
import { sourcesOf } from "./sources.js";

/** The paths of the props and the palette that some options name. The options need not have been checked. */
export function sourcesOfOptions({ attach, equipment, palette }: BakeSheetOptions): string[] {
  const holders = [attach, ...Object.values(equipment ?? {}).map((piece) => piece?.attach)];
  const isPath = (typeof palette === "string" || palette instanceof URL) && !isWebUrl(String(palette));
  return [
    ...sourcesOf(...holders.flatMap((props) => Object.values(props ?? {}))),
    ...(isPath ? [resolve(pathOf(palette))] : []),
  ];
}
