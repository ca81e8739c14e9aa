// What the view bar's buttons and their shortcuts do to a whole pose.
import type { TimelineSpec } from "celwork/skeleton";
import { LAYER_FIELDS, type SkeletonTrack, type Track, type Value } from "../keys/key.js";
import { setUpValue } from "../keys/skeleton-keys.js";
import { setKey, valueAt } from "../keys/tracks.js";
import { DEFAULT_SKIN } from "../setup/parts.js";
import type { Editor } from "../state/editor.js";
import type { Part } from "../state/selection.js";
import { PosedBones } from "./posed-bones.js";
import { isAlike, pose } from "./posing.js";

/** These keys start something, and hold no value. */
const TRIGGERS: readonly string[] = ["reset", "play"];
const MAIN_MIXES = { ik: "mix", physics: "mix", transform: "mixRotation", path: "position" } as const;

/**
 * Keys the selection as it stands: what is animated of it, and its main fields in any case.
 * With nothing selected, it keys all that is animated of the skeleton.
 */
export function keySelection(editor: Editor): void {
  const { skeleton } = editor.watch();
  const parts = posedParts(editor);
  const mainTracks = ({ bone, slot, constraint, layer }: Part): Track[] => {
    if (layer !== undefined) {
      const own = LAYER_FIELDS.filter((field) => editor.clip.peek()?.layers.get(layer).get(field));
      return (own.length > 0 ? own : (["path"] as const)).map((field) => ({ layer, field }));
    }
    if (constraint !== undefined) {
      return [{ constraint, field: MAIN_MIXES[skeleton?.constraints.get(constraint).get("type") ?? "ik"] }];
    }
    return bone === undefined
      ? [{ slot: slot ?? "", field: "attachment" }]
      : (["x", "y", "rotation"] as const).map((field) => ({ bone, field }));
  };
  const tracks = [...parts.flatMap(mainTracks), ...animatedTracks(editor, parts)];
  if (tracks.length === 0) {
    throw new Error(`Select ${skeleton ? "a bone, a slot or " : ""}a layer to key.`);
  }
  pose(editor, "set keys", (posing) => {
    for (const track of tracks) posing.key(track);
  });
}

/** Gives the selection, or with none the whole skeleton, its set-up pose at the playhead. */
export function resetPose(editor: Editor): void {
  const tracks = animatedTracks(editor, posedParts(editor));
  pose(editor, "reset pose", (posing) => {
    for (const track of tracks) posing.set(track, setUpValue(posing.data, track));
  });
}

/** Keys the pose of the start at the end of the timeline. Gives false if it was so already. */
export function closeLoop(editor: Editor): boolean {
  const before = editor.version.peek();
  const end = editor.clip.peek()?.get("timeline")?.duration ?? 0;
  const tracks = animatedTracks(editor, []);
  pose(editor, "close loop", ({ data, clip }) => {
    for (const track of tracks) {
      const [first, last] = [0, end].map((time) => valueAt<Value>(data, clip, track, time));
      // A bone that spins ends whole turns from where it began.
      const turns = track.field === "rotation" ? Math.round((Number(last) - Number(first)) / 360) : 0;
      if (!isAlike(turns === 0 ? first : Number(first) + 360 * turns, last)) {
        setKey(data, clip, track, end, first);
      }
    }
  });
  return editor.version.peek() !== before;
}

/** The selected parts that take keys. A bone that IK drives brings its target. */
export function posedParts(editor: Editor): Part[] {
  const parts = editor.parts
    .peek()
    .filter((part) => (part.bone ?? part.slot ?? part.constraint ?? part.layer) !== undefined);
  const bones = editor.clip.peek() && new PosedBones(editor);
  const targets = parts.flatMap(({ bone }) => (bone && bones?.targetOf(bone)) || []);
  return [...parts, ...targets.map((bone) => ({ bone }))];
}

/** The skeleton's tracks that have keys: those of some parts, or for none all. */
function animatedTracks(editor: Editor, parts: readonly Part[]): SkeletonTrack[] {
  const timeline: Readonly<TimelineSpec> = editor.clip.peek()?.get("timeline") ?? { duration: 0 };
  const tracksOf = (owner: object, keyed: object): SkeletonTrack[] =>
    Object.keys(keyed).map((field) => ({ ...owner, field }) as SkeletonTrack);
  const kinds = ["bone", "slot", "constraint"] as const;
  const all = [
    ...kinds.flatMap((kind) =>
      Object.entries<object>(timeline[`${kind}s`] ?? {}).flatMap(([name, keyed]) =>
        tracksOf({ [kind]: name }, keyed),
      ),
    ),
    ...(timeline.attachments ?? []).flatMap(({ skin = DEFAULT_SKIN, slot, name, ...keyed }) =>
      tracksOf({ skin, slot, attachment: name }, keyed),
    ),
    ...(timeline.order ? [{ field: "order" } as const] : []),
  ];
  const isOf = (track: SkeletonTrack, part: Part): boolean =>
    kinds.some((kind) => kind in track && Reflect.get(track, kind) === part[kind]);
  return all.filter(
    (track) =>
      !TRIGGERS.includes(track.field) && (parts.length === 0 || parts.some((part) => isOf(track, part))),
  );
}
