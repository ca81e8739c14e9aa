import type { BakeOptions } from "celwork/web";
import { freeName } from "../state/free-name.js";
import type { RigSession } from "./rig-session.js";

type Piece = NonNullable<BakeOptions["equipment"]>[string];

/** A mesh or a prop, which may be baked as a layer of its own. */
export interface LayerChoice {
  /** Drafts store it. */
  readonly key: string;
  /** Of the layer. */
  readonly name: string;
  readonly piece: Piece;
}

/** The props, and the meshes that are not hidden. */
export function layerChoicesOf(session: RigSession): LayerChoice[] {
  const props = Object.entries(session.dressing.value.attach ?? {}).map(
    ([socket, rig]): [string, string, Piece] => ["prop", socket, { attach: { [socket]: rig } }],
  );
  const meshes = [...session.meshes]
    .filter(([name]) => !session.hidden.value.includes(name))
    .map(([name, indices]): [string, string, Piece] => ["mesh", name, { meshes: indices }]);
  const taken = ["body", "shadow"];
  return [...props, ...meshes].map(([kind, own, piece]) => {
    const name = freeName(own.replace(/[/#]/g, "_"), taken);
    taken.push(name);
    return { key: `${kind}:${own}`, name, piece };
  });
}

/** The options that make equipment of the choices that have these keys. */
export function layerOptionsOf(
  session: RigSession,
  keys: readonly string[] = [],
): Pick<BakeOptions, "attach" | "equipment"> {
  const chosen = layerChoicesOf(session).filter(({ key }) => keys.includes(key));
  const fixed = Object.entries(session.dressing.peek().attach ?? {}).filter(
    ([socket]) => !keys.includes(`prop:${socket}`),
  );
  return {
    attach: Object.fromEntries(fixed),
    equipment: Object.fromEntries(chosen.map(({ name, piece }) => [name, piece])),
  };
}
