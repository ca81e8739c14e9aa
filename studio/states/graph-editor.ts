import { computed, signal } from "@preact/signals";
import type { Checkpoint } from "celwork";
import { type Binding, Form } from "../inspector/form.js";
import type { Editor } from "../state/editor.js";
import type { StudioState } from "../state/studio-state.js";
import { listed } from "../state/words.js";
import { Camera } from "../viewport/camera.js";
import { Inputs } from "./live/inputs.js";
import { checkGraph, type Verdict } from "./model/check.js";
import { type Address, ANY, type Graph, type Level, levelAt, levelsTo } from "./model/graph.js";
import { placesOf, setPlaces } from "./model/layout.js";
import { mendArt, mendLinks } from "./model/mend.js";
import { memberOf } from "./model/records.js";
import { readGraph, specOf, writeGraph } from "./model/storage.js";

/** The level that the diagram shows, and what is selected there. */
export interface GraphSelection extends Address {
  /** Undefined only while the file has none. */
  readonly graph?: string;
  /** The nodes, in the order in which they were picked. */
  readonly states: readonly string[];
  readonly transitions: readonly number[];
  readonly param?: string;
}

/** What to select. It replaces the selected parts, and stays in the same level unless it names another. */
export type SelectionChange = Partial<GraphSelection>;

/** Changes a copy of the graph, in which `level` is the one that shows. It may return what to select. */
// biome-ignore lint/suspicious/noConfusingVoidType: most edits return nothing.
export type GraphEdit = (graph: Graph, level: Level) => SelectionChange | void;

/** The selection on either side of an edit. */
interface Step {
  readonly before: GraphSelection;
  readonly after: GraphSelection;
}

const NOTHING = { states: [], transitions: [], param: undefined };
const NO_GRAPH: Verdict = { faults: [], placedFaults: [], isReadable: false };
const known = new WeakMap<Editor, GraphEditor>();

/** The graphs of an open animation: which one shows, what is selected in it, and the way to edit it. */
export class GraphEditor {
  readonly camera = new Camera();
  readonly inputs = new Inputs();
  private readonly chosen = signal<GraphSelection>({ path: [], ...NOTHING });

  readonly name = computed((): string | undefined => {
    const { machines } = this.editor.watch();
    const { graph } = this.chosen.value;
    return graph !== undefined && machines.has(graph) ? graph : machines.names[0];
  });

  readonly verdict = computed((): Verdict => {
    const [data, name] = [this.editor.watch(), this.name.value];
    return name === undefined ? NO_GRAPH : checkGraph(data, data.machines.get(name));
  });

  /** Empty if there is none that can be read. */
  readonly graph = computed((): Graph => {
    const [data, name] = [this.editor.watch(), this.name.value];
    return name !== undefined && this.verdict.value.isReadable ? readGraph(data, name) : {};
  });

  readonly level = computed(() => levelAt(this.graph.value, this.chosen.value));
  readonly places = computed(() => placesOf(this.level.value));

  /** As much of what was chosen as the graph has. */
  readonly selection = computed((): GraphSelection => {
    const [graph, level, chosen] = [this.graph.value, this.level.value, this.chosen.value];
    return {
      graph: this.name.value,
      layer: memberOf(graph.layers, chosen.layer) && chosen.layer,
      path: chosen.path.slice(0, levelsTo(graph, chosen).length - 1),
      states: chosen.states.filter((name) => name === ANY || memberOf(level.states, name)),
      transitions: chosen.transitions.filter((index) => level.transitions?.[index]),
      param: memberOf(graph.params, chosen.param) === undefined ? undefined : chosen.param,
    };
  });

  /** By the version that each edit made. */
  private readonly steps = new WeakMap<Checkpoint, Step>();
  private pending: Step | undefined;

  private constructor(
    readonly editor: Editor,
    readonly studio: StudioState,
  ) {
    let left = editor.version.peek();
    editor.version.subscribe((version) => {
      if (this.pending !== undefined) {
        this.steps.set(version, this.pending);
      }
      const isUndo = !this.pending && editor.history.undone.peek().at(-1)?.after.version === left;
      const selection = isUndo ? this.steps.get(left)?.before : this.steps.get(version)?.after;
      [left, this.pending] = [version, undefined];
      this.chosen.value = selection ?? this.chosen.peek();
    });
  }

  /** It lasts as long as the editor, so that an undo from another mode finds the place of its edit. */
  static of(editor: Editor, studio: StudioState): GraphEditor {
    const graphs = known.get(editor) ?? new GraphEditor(editor, studio);
    known.set(editor, graphs);
    return graphs;
  }

  select(picked: SelectionChange): void {
    this.chosen.value = { ...this.selection.peek(), ...NOTHING, ...picked };
  }

  /** Makes one step that can be undone. A bad edit throws, and changes nothing. */
  edit(label: string, edit: GraphEdit): void {
    this.editor.edit(label, () => this.change(edit));
  }

  /** Likewise for a command, whose failure shows as a notice. */
  run(label: string, edit: GraphEdit): void {
    this.studio.attempt(() => this.edit(label, edit));
  }

  /** For the fields of one part, which `find` finds again in each copy of the graph. */
  form<Spec extends object>(noun: string, find: (graph: Graph, level: Level) => Spec): Form<Spec> {
    return new Form(this.editor, noun, find(this.graph.value, this.level.value), (changes) =>
      this.change((graph, level) => void Object.assign(find(graph, level), changes)),
    );
  }

  /** For a control whose change is more than a field's. */
  bind<Value>(
    label: string,
    value: Value | undefined,
    editFor: (value: Value | undefined) => GraphEdit,
  ): Binding<Value> {
    return {
      value,
      onChange: (given) => this.edit(label, editFor(given)),
      onScrub: () => {
        const gesture = this.editor.begin(label);
        return { ...gesture, update: (given) => gesture.update(() => this.change(editFor(given))) };
      },
    };
  }

  /** For an edit of the data that is under way: says what to select once it is made. */
  selectAfterwards(picked: SelectionChange | undefined): void {
    const before = this.selection.peek();
    this.pending = { before, after: picked ? { ...before, ...NOTHING, ...picked } : before };
  }

  /** A graph that runs stays so. One that was opened with faults can be mended a part at a time. */
  private change(edit: GraphEdit): void {
    const { data } = this.editor;
    const selection = this.selection.peek();
    const name = selection.graph ?? "";
    const wasSound = this.verdict.peek().faults.length === 0;
    const graph = readGraph(data, name);
    const level = levelAt(graph, selection);
    // From now on the nodes keep their places, whatever a layout would make of the new graph.
    setPlaces(level, this.places.peek());
    const before = JSON.stringify(graph);
    const picked = edit(graph, level) ?? undefined;
    mendLinks(graph);
    const missing = wasSound ? mendArt(graph, data) : [];
    const { faults, isReadable } = checkGraph(data, specOf(graph));
    if (faults.length > 0 && (wasSound || !isReadable)) {
      throw new Error(faults[0]);
    }
    if (JSON.stringify(graph) !== before) {
      writeGraph(data, name, graph);
      this.selectAfterwards(picked);
    }
    if (missing.length > 0) {
      this.studio.notices.tell(`Left out, as there is none to use: ${listed(missing)}.`);
    }
  }
}
