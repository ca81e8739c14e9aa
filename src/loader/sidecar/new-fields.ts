import type { FrameAdditions, SidecarSpec } from "./schema.js";

// The fields that version 1 lacks.
const AT_THE_TOP = ["size", "tick", "extensions", "images", "sprites", "order"];
const IN_A_CLIP = ["name", "new", "removed", "repeat", "duration", "extensions", "layers"];
const IN_A_FRAME = ["offset", "blend", "keyed", "extensions"];

/** Names something that a sidecar uses and version 1 lacks. */
export function findNewField(spec: SidecarSpec): string | undefined {
  const clips = Object.values(spec.clips ?? {});
  const found = [
    ...newIn(spec, AT_THE_TOP),
    ...clips.flatMap((clip) => newIn(clip, IN_A_CLIP)),
    ...clips.flatMap(({ frames = {} }) => Object.values(frames).flatMap((frame) => newIn(frame, IN_A_FRAME))),
    ...clips.flatMap(({ events = [] }) => [...events].flatMap((event) => newIn(event, ["once"]))),
  ];
  return found.at(0);
}

function newIn(part: object, fields: readonly string[]): string[] {
  const { userData: _, sockets = {}, boxes = {}, ...rest } = part as FrameAdditions;
  const hasNull = [rest, sockets, boxes].some((values) => Object.values(values).includes(null));
  const used = fields.filter((field) => Reflect.get(rest, field) !== undefined);
  return [...used.map((field) => `"${field}"`), ...(hasNull ? ["null"] : [])];
}
