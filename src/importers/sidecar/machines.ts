import type { Node } from "jsonc-parser";
import { machineSchema } from "../../machine/schema.js";
import { renameClips } from "../../model/machine-clips.js";
import type { MachineSpec } from "../../model/machine-spec.js";
import { Scope } from "../../model/scope.js";
import type { Follower } from "./follow.js";

/** The sidecar's graphs, with the present names of their clips. */
export function machinesOf(follower: Follower): Record<string, MachineSpec> {
  const { sidecar } = follower;
  const scope = Scope.root();
  const graphs = Object.entries(sidecar.spec.machines ?? {}).map(([name, graph]) => {
    const node = sidecar.nodeAt(["machines", name]) as Node;
    const place = scope.at("machines", name);
    if (node.type === "object") place.parse(machineSchema, graph);
    else place.fault("must be an object");
    const names = new Map(clipNodesIn(node).map((clip) => [clip.value as string, follower.refer(clip)]));
    for (const [clip, present] of names) {
      if (present === undefined)
        sidecar.warn(["machines", name], `cannot run: ${follower.describeMissing(clip)}`);
    }
    return [name, renameClips(graph as unknown as MachineSpec, (clip) => names.get(clip) ?? clip)];
  });
  sidecar.fail(scope.faults);
  return Object.fromEntries(graphs);
}

/** The strings that name clips in a graph, a layer, a state or a blend space. */
function clipNodesIn(part: Node): Node[] {
  const membersOf = ({ type, children = [] }: Node): Node[][] =>
    type === "object" ? children.map((property) => property.children as Node[]) : [];
  const found = membersOf(part).flatMap(([{ value: field }, value]) => {
    if (field === "states" || field === "layers")
      return membersOf(value).flatMap(([, each]) => clipNodesIn(each));
    if (field === "blend") return clipNodesIn(value);
    if (field === "points")
      return value.type === "array" ? (value.children ?? []) : membersOf(value).map(([key]) => key);
    return field === "clip" ? [value] : [];
  });
  return found.filter(({ type }) => type === "string");
}
