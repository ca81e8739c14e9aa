import { refuse, unknownName } from "../../base/arguments.js";
import { renameClips } from "../machine-clips.js";
import type { MachineSpec } from "../machine-spec.js";
import { ANIMATION_ENTRIES } from "../schema/animation.js";
import { isObject } from "../schema/parts.js";
import { deepFreeze } from "../schema/tidy.js";
import type { Document } from "./document.js";
import { parseAt } from "./slot.js";

/** The graphs that `new StateMachine(player, name)` runs. That and `celwork check` check them. */
export class Machines {
  private readonly document: Document;

  /** @internal */
  constructor(document: Document) {
    this.document = document;
  }

  /** In the order of the file. */
  get names(): string[] {
    return [...graphsIn(this.document).keys()];
  }

  /** Whether there is a graph of that name. */
  has(name: string): boolean {
    return graphsIn(this.document).has(name);
  }

  /** The graph as a file holds it, frozen. */
  get(name: string): MachineSpec {
    if (!this.has(name)) {
      throw unknownName("stored machine", name, this.names);
    }
    return deepFreeze(graphsIn(this.document).get(name) as MachineSpec);
  }

  /** Adds or replaces a graph, which is copied. Machines that run it take it up at their next update. */
  set(name: string, graph: MachineSpec): void {
    if (typeof name !== "string" || name === "") {
      refuse("the name of the machine", "some text", name);
    }
    const graphs = graphsIn(this.document);
    const copies = parseAt(
      ["machines"],
      ANIMATION_ENTRIES.machines,
      Object.fromEntries(new Map(graphs).set(name, graph)),
    );
    store(this.document, graphs.set(name, copies?.[name] as MachineSpec));
  }

  /** Removes the graph of that name. */
  remove(name: string): void {
    this.get(name);
    const graphs = graphsIn(this.document);
    graphs.delete(name);
    store(this.document, graphs);
  }
}

/** @internal */
export function renameInMachines(document: Document, before: string, after: string): void {
  const graphs = graphsIn(document);
  for (const [name, graph] of graphs) {
    graphs.set(
      name,
      renameClips(graph, (clip) => (clip === before ? after : clip)),
    );
  }
  if (graphs.size > 0) {
    store(document, graphs);
  }
}

/**
 * Puts other names, or none, in the place of one in the masks of the graphs' layers. The graphs need not have been checked.
 * @internal
 */
export function replaceInMasks(document: Document, before: string, after: () => readonly string[]): void {
  const replace = (name: unknown): readonly unknown[] => (name === before ? after() : [name]);
  const graphs = graphsIn(document);
  for (const [name, graph] of graphs) {
    const copy: { layers?: unknown } = structuredClone(graph);
    for (const layer of Object.values(copy.layers ?? {}).filter(isObject)) {
      const { mask } = layer;
      if (Array.isArray(mask)) {
        layer.mask = mask.flatMap(replace);
      } else if (isObject(mask)) {
        const entries = Object.entries(mask).flatMap(([key, weight]) =>
          replace(key).map((each) => [each, weight]),
        );
        layer.mask = Object.fromEntries(entries);
      }
    }
    graphs.set(name, copy as MachineSpec);
  }
  if (graphs.size > 0) {
    store(document, graphs);
  }
}

function graphsIn({ contents }: Document): Map<string, MachineSpec> {
  return new Map(Object.entries(contents.fields.machines ?? {}));
}

function store(document: Document, graphs: ReadonlyMap<string, MachineSpec>): void {
  const machines = graphs.size > 0 ? Object.fromEntries(graphs) : undefined;
  document.change({ fields: { ...document.contents.fields, machines } });
}
