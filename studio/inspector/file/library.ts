import type { AnimationData, AnimationSpec, FrameSpec } from "celwork";
import { counted } from "../form.js";

/** What refers to an image or a sprite, in words; undefined if nothing does. */
export function usersOf(
  spec: Readonly<AnimationSpec>,
  kind: "image" | "sprite",
  name: string,
): string | undefined {
  const frames = spec.clips
    .flatMap((clip) => clip.layers)
    .reduce((count, layer) => count + layer.frames.filter((frame) => frame[kind] === name).length, 0);
  const sprites =
    kind === "image" ? Object.values(spec.sprites ?? {}).filter(({ image }) => image === name) : [];
  const users = [
    frames > 0 && counted(frames, "frame"),
    sprites.length > 0 && counted(sprites.length, "sprite"),
  ];
  return users.filter(Boolean).join(" and ") || undefined;
}

/** The engine would refuse this too, but by blaming the frames. */
export function checkUnused(users: string | undefined): void {
  if (users !== undefined) {
    throw new Error(`is still used by ${users}; change or remove those first`);
  }
}

/** The frames that show it follow. */
export function renameSprite(data: AnimationData, from: string, to: string): void {
  if (data.sprites.has(to)) {
    throw new Error(`another sprite is called "${to}"`);
  }
  data.sprites.set(to, data.sprites.get(from));
  const shows = (frame: FrameSpec): boolean => frame.sprite === from;
  for (const layer of [...data.clips].flatMap((clip) => [...clip.layers])) {
    const frames = layer.get("frames");
    if (frames.some(shows)) {
      layer.set(
        "frames",
        frames.map((frame) => (shows(frame) ? { ...frame, sprite: to } : frame)),
      );
    }
  }
  data.sprites.remove(from);
}
