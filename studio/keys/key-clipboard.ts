import type { Part } from "../state/selection.js";
import { useClipboard } from "../ui/clipboard.js";
import { tidy } from "../ui/fields/numbers.js";
import { type Key, type Track, trackId } from "./key.js";
import { startOf } from "./key-commands.js";
import { merged, removed } from "./key-edits.js";
import { rangeOf } from "./key-selection.js";
import type { KeySheet } from "./key-sheet.js";
import { ownerId, ownerOf } from "./track-names.js";
import { keysOf } from "./tracks.js";

/** The keys of one track, with times from the first of all that were copied. */
interface CopiedTrack {
  readonly track: Track;
  /** By which a layer is found in another clip. */
  readonly layerName?: string;
  readonly keys: readonly Key[];
}

/** Keys are pasted at the playhead: those of one part onto each selected part of its kind, and others by their parts' names. */
export function useKeyClipboard(keys: KeySheet): void {
  const { sheet, editor } = keys;
  useClipboard<CopiedTrack[]>({
    kind: "keys",
    copy() {
      const hasFocus = sheet.view.peek() !== "layers" && document.activeElement?.closest(".timeline");
      const selection = hasFocus ? keys.selection.peek() : [];
      const [first] = rangeOf(selection);
      const copied = selection.map(({ track, keys: all, indices }) => ({
        track,
        layerName: "layer" in track ? sheet.clip.peek()?.layers[track.layer].name : undefined,
        keys: indices.map((index) => ({ ...all[index], at: all[index].at - first })),
      }));
      return copied.length > 0 ? copied : undefined;
    },
    remove: () => keys.change("cut keys", removed),
    paste(copied) {
      const isOnePart = new Set(copied.map(({ track }) => ownerId(track))).size === 1;
      const targets = copied.map((each) => (sheet.clip.peek() ? pasteTargetsOf(keys, each, isOnePart) : []));
      const pasted = copied.flatMap((each, place) =>
        targets[place].map((track) => {
          const start = Math.max(editor.clock.time.peek(), startOf(keys, track));
          const target = {
            id: trackId(track),
            track,
            keys: keysOf(editor.data, sheet.clipIndex.peek(), track),
          };
          return merged(
            target,
            each.keys.map((key) => ({ ...key, at: tidy(start + key.at) })),
          );
        }),
      );
      if (pasted.length === 0) {
        throw new Error(
          "Nothing here has the name of what these keys were copied from. Select a part of that kind first.",
        );
      }
      editor.edit("paste keys", keys.editsOf(pasted));
      sheet.view.value = sheet.view.peek() === "layers" ? "keys" : sheet.view.peek();
      const lost = copied.filter((_, place) => targets[place].length === 0);
      if (lost.length > 0) {
        const names = new Set(lost.map(({ track, layerName }) => layerName ?? ownerId(track)));
        sheet.studio.notices.tell(
          `Some keys were left out, since this clip has no ${[...names].slice(0, 5).join(", ")}.`,
        );
      }
    },
  });
}

function pasteTargetsOf(
  { editor, sheet }: KeySheet,
  { track, layerName }: CopiedTrack,
  isOnePart: boolean,
): Track[] {
  const { skeleton } = editor.data;
  const [kind] = Object.keys(ownerOf(track) ?? {});
  const selected = new Map(
    editor.parts
      .peek()
      .filter((part) => part[kind as keyof Part] !== undefined)
      .map((part) => [ownerId(part), ownerOf(part)]),
  );
  if (isOnePart && selected.size > 0 && !("attachment" in track)) {
    return [...selected.values()].map((part) => ({ ...track, ...part }) as Track);
  }
  if ("layer" in track) {
    const layers = sheet.clip.peek()?.layers ?? [];
    const layer = layerName === undefined ? track.layer : layers.findIndex(({ name }) => name === layerName);
    return layer in layers ? [{ ...track, layer }] : [];
  }
  const exists =
    "attachment" in track
      ? skeleton?.slots.find({ name: track.slot }) &&
        skeleton.skins.find({ name: track.skin })?.attachments(track.slot).has(track.attachment)
      : "bone" in track
        ? skeleton?.bones.find({ name: track.bone })
        : "slot" in track
          ? skeleton?.slots.find({ name: track.slot })
          : "constraint" in track
            ? skeleton?.constraints.find({ name: track.constraint })
            : skeleton !== undefined || track.field === "clipEvents";
  return exists ? [track] : [];
}
