import type { AnimationData, AnimationSpec, FrameSpec } from "celwork";
import type { AttachmentArtSpec, AttachmentSpec, SkinSpec } from "celwork/skeleton";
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
  const attachments = [spec.skeleton, ...Object.values(spec.nested ?? {})]
    .flatMap((skeleton) => skeleton?.skins ?? [])
    .flatMap((skin) => Object.values(skin.attachments ?? {}).flatMap((named) => Object.values(named)))
    .filter((attachment) => isShownBy(attachment, kind, name));
  const users = [
    attachments.length > 0 && counted(attachments.length, "attachment"),
    frames > 0 && counted(frames, "frame"),
    sprites.length > 0 && counted(sprites.length, "sprite"),
  ];
  return users.filter(Boolean).join(" and ") || undefined;
}

function isShownBy(attachment: AttachmentSpec, kind: "image" | "sprite", name: string): boolean {
  const art = attachment as AttachmentArtSpec;
  return art[kind] === name || (kind === "sprite" && art.sequence?.includes(name) === true);
}

/** The engine would refuse this too, but by blaming the frames. */
export function checkUnused(users: string | undefined): void {
  if (users !== undefined) {
    throw new Error(`is still used by ${users}; change or remove those first`);
  }
}

/** The frames and the attachments that show it follow. */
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
  const { skeleton } = data;
  skeleton?.set("skins", withSpriteRenamed(skeleton.toJSON().skins, from, to));
  for (const name of skeleton?.nested.names ?? []) {
    skeleton?.nested.update(name, { skins: withSpriteRenamed(skeleton.nested.get(name).skins, from, to) });
  }
  data.sprites.remove(from);
}

function withSpriteRenamed(skins: SkinSpec[] | undefined, from: string, to: string): SkinSpec[] | undefined {
  const copies = structuredClone(skins);
  for (const named of copies?.flatMap(({ attachments = {} }) => Object.values(attachments)) ?? []) {
    for (const art of Object.values(named) as AttachmentArtSpec[]) {
      if (art.sprite === from) art.sprite = to;
      art.sequence &&= art.sequence.map((name) => (name === from ? to : name));
    }
  }
  return copies;
}
