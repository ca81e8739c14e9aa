import { counted } from "../inspector/form.js";
import type { Value } from "../keys/key.js";
import { namesOfKind, quoted } from "../setup/parts.js";
import type { Editor } from "../state/editor.js";
import type { Notices } from "../state/notices.js";
import type { Copyable } from "../ui/clipboard.js";
import { posedParts } from "./pose-commands.js";
import { TRANSFORM_FIELDS } from "./posed-bones.js";
import { Posing, pose } from "./posing.js";

/** Each bone's name and the values of its keys, which count from the set-up pose. */
type CopiedPose = readonly (readonly [bone: string, values: Readonly<Record<string, Value>>])[];

const FIELDS = [...TRANSFORM_FIELDS, "inherit"] as const;
const MOST_NAMED = 6;

/** The pose at the playhead: of the selected bones, or with nothing selected of all. */
export function copyablePose(editor: Editor, notices: Notices): Copyable<CopiedPose> {
  const allBones = (): string[] => editor.data.skeleton?.get("bones").map(({ name }) => name) ?? [];
  return {
    kind: "pose",
    isLastResort: true,
    copy() {
      const names = editor.parts.peek().length > 0 ? namesOfKind(posedParts(editor), "bone") : allBones();
      const bones = [...new Set(names)];
      if (bones.length === 0 || editor.clip.peek() === undefined || getSelection()?.isCollapsed === false) {
        return undefined;
      }
      const posing = new Posing(editor);
      notices.tell(`Copied the pose of ${counted(bones.length, "bone")}.`);
      return bones.map((bone) => [
        bone,
        Object.fromEntries(FIELDS.map((field) => [field, posing.get<Value>({ bone, field })])),
      ]);
    },
    paste(copied) {
      if (!Array.isArray(copied) || !copied.every(isBonePose)) {
        throw new Error("What was copied is not a pose that the studio can read.");
      }
      const known = new Set(allBones());
      const matched = (copied as CopiedPose).filter(([bone]) => known.has(bone));
      const missing = (copied as CopiedPose).flatMap(([bone]) => (known.has(bone) ? [] : quoted(bone)));
      if (matched.length > 0) {
        pose(editor, "paste pose", (posing) => {
          for (const [bone, values] of matched) {
            for (const field of FIELDS) {
              const track = { bone, field };
              // A track that has the value only in passing needs the key too, or the next edit would change this pose.
              if (posing.autoKey && posing.isAnimated(track)) posing.key(track, values[field]);
              else posing.set(track, values[field]);
            }
          }
        });
      }
      const done =
        matched.length > 0 ? `Pasted the pose of ${counted(matched.length, "bone")}.` : "Nothing was pasted.";
      const rest = missing.length > MOST_NAMED ? ` and ${missing.length - MOST_NAMED} more` : "";
      if (missing.length > 0) {
        notices.warn([
          done,
          `This file has no bone called ${missing.slice(0, MOST_NAMED).join(", ")}${rest}.`,
        ]);
      } else {
        notices.tell(done);
      }
    },
  };
}

function isBonePose(entry: unknown): boolean {
  const [bone, values] = Array.isArray(entry) ? entry : [];
  return (
    typeof bone === "string" &&
    typeof values?.inherit === "string" &&
    TRANSFORM_FIELDS.every((field) => Number.isFinite(values[field]))
  );
}
