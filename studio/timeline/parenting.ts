import type { Layer } from "celwork";
import type { Editor } from "../state/editor.js";
import { freeName, namesOf } from "../state/free-name.js";
import { frameExtentOf } from "../state/pictures.js";

/** The layers and bones that a layer can be a child of: all but itself and those below it. */
export function possibleParents(editor: Editor, layer: Layer): (Layer | string)[] {
  const layers = [...(editor.clip.peek()?.layers ?? [])];
  const named = new Map(layers.map((other) => [other.name, other]));
  const isBelow = (other: Layer | undefined): boolean => {
    const parent = other?.get("parent");
    return other === layer || (parent !== undefined && isBelow(named.get(parent)));
  };
  const bones = Array.from(editor.data.skeleton?.bones ?? [], ({ name }) => name);
  return [
    ...layers.filter((other) => !isBelow(other)).toReversed(),
    ...bones.filter((name) => !named.has(name)),
  ];
}

/**
 * Gives the edit that makes a layer the child of another, of a bone or of nothing. Its origin stays where it is at the
 * playhead. Call this before the edit, since it reads the pose.
 */
export function reparenting(editor: Editor, layer: Layer, parent: Layer | string | undefined): () => void {
  const layers = editor.clip.peek()?.layers;
  const earlier = layer.get("parent");
  const from = spaceOf(editor, earlier && (layers?.find({ name: earlier }) ?? earlier));
  const [x, y] = layer.get("origin");
  const moved = spaceOf(editor, parent).inverse().multiply(from).transformPoint({ x, y });
  const [across, down] = [moved.x, moved.y].map((value) => Math.round(value * 100) / 100 + 0);
  return () => {
    if (typeof parent === "object" && parent.name === undefined) {
      parent.set("name", freeName("layer", namesOf(layers)));
    }
    layer.set("parent", typeof parent === "object" ? parent.name : parent);
    // A parent that is scaled to nothing has no inside to keep a place in.
    if (Number.isFinite(across + down)) {
      layer.set("origin", across === 0 && down === 0 ? undefined : [across, down]);
    }
  };
}

/** Of a layer that does not show at the playhead, only its origin counts. */
function spaceOf(editor: Editor, part: Layer | string | undefined): DOMMatrix {
  const { layers, bones } = editor.showing.peek();
  if (typeof part !== "object") {
    return new DOMMatrix(bones?.find(({ name }) => name === part)?.matrix.slice());
  }
  const shown = layers.find(({ index }) => index === part.index);
  if (shown === undefined) {
    return new DOMMatrix().translate(...part.get("origin"));
  }
  const [left, top] = frameExtentOf(
    editor.data,
    part.frames.get(shown.frame).toJSON(),
    part.get("cells"),
  ).corner;
  return new DOMMatrix([...shown.matrix]).translate(-left, -top);
}
