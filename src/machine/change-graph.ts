import { Blender } from "./blender.js";
import type { Graph } from "./graph.js";
import type { Head, Host } from "./host.js";
import { InputQueue } from "./input.js";
import { addLayers, haveSameLayers } from "./layers.js";
import { type Owner, Region } from "./region.js";

interface Running extends Owner {
  readonly host: Host;
  readonly values: number[];
  graph: Graph;
  regions: Region[];
  inputs: InputQueue | undefined;
}

/**
 * Has a machine go on in another version of its graph, with the parameters and the states that keep their names.
 * Returns the regions that had to start again.
 */
export function changeGraph(machine: Running, graph: Graph): Region[] {
  const { host, values, graph: old, regions: before } = machine;
  const layers = haveSameLayers(old, graph) ? undefined : addLayers(host, graph);
  const kept = [...graph.params.values()].map(({ name, type, index }) => {
    const param = old.params.get(name);
    return param?.type === type ? values[param.index] : graph.firstValues[index];
  });
  values.splice(0, values.length, ...kept);
  const inputs = machine.inputs?.all.flatMap((input) => {
    const param = graph.params.get(input.param.name);
    return param?.type === input.param.type ? [{ ...input, param }] : [];
  });
  machine.inputs = new InputQueue(inputs);
  machine.graph = graph;
  if (layers !== undefined) {
    for (const region of before.slice(1)) {
      region.release();
      region.head.dispose();
    }
    const added = layers.map((head: Head, index) => new Region(machine, graph.layers[index + 1], head));
    machine.regions = [before[0], ...added];
  }
  return machine.regions.filter((region, index) => {
    const layer = graph.layers[index];
    const { head, state: was } = region;
    const same = before.includes(region) ? layer.states.get(was.path) : undefined;
    const state = (same ?? layer.root).first;
    const [{ clips, repeat }] = head.schedule.cues;
    // Clips that were renamed have their new names in the playhead too.
    const showsOn = state.blend
      ? clips.every((clip) => state.clips.includes(clip))
      : clips[0] === state.clips[0];
    const hasSameForm = state.clips.length === was.clips.length && repeat === state.cues[0].repeat;
    Object.assign(region, { layer, isStuck: false, taken: undefined });
    if (state === same && showsOn && hasSameForm) {
      region.state = state;
      region.blender = state.blend && new Blender(state, head, host, values);
      region.blender?.follow(region);
    } else {
      region.enter(state, 0, false);
    }
    region.setUp();
    return state !== same;
  });
}
