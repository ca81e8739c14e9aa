import { batch, signal } from "@preact/signals";
import { AnimationData, type MachineEvent, Player, Stage, StateMachine } from "celwork";
import { prefersStillness } from "../../opening/preview.js";
import type { GraphEditor } from "../graph-editor.js";
import { sentencesOf } from "../model/check.js";
import { type Graph, type Level, layersOf, levelAt, statesIn } from "../model/graph.js";
import { mapped } from "../model/records.js";
import { specOf } from "../model/storage.js";

export interface Entry {
  readonly id: number;
  readonly kind: "state" | "event" | "trigger" | "error";
  /** Milliseconds of play since the restart. */
  readonly time: number;
  readonly layer?: string;
  readonly text: string;
  /** How often it has come in a row. */
  readonly times: number;
}

/** A transition that was taken. */
export interface Taken {
  /** Differs each time. */
  readonly id: number;
  readonly layer: string | undefined;
  /** The path of the state that lists it; "" for its layer. */
  readonly owner: string;
  readonly index: number;
}

/** By the names of the layers; undefined is the graph's own. */
type ByLayer<Value> = ReadonlyMap<string | undefined, Value>;

const STORED_AS = "preview";
const MOST_ENTRIES = 40;

/** The graph that shows, run by a real machine on a real player. Call `step` after each update of the stage. */
export class LivePreview {
  readonly stage = new Stage({ width: 1, height: 1 });
  readonly isPlaying = signal(!prefersStillness());
  readonly speed = signal(1);
  /** The path of the state that each layer is in. */
  readonly states = signal<ByLayer<string | undefined>>(new Map());
  /** It changes on every frame, so read it in few places. */
  readonly progress = signal<ByLayer<number>>(new Map());
  /** Each layer's latest, with those that led up to it within the same frame. */
  readonly taken = signal<readonly Taken[]>([]);
  /** The latest first. */
  readonly log = signal<readonly Entry[]>([]);
  /** Undefined while the graph cannot run. */
  player: Player | undefined;

  /**
   * A copy of the file's, whose graph starts with the present values and states. A machine keeps only those whose names
   * remain after an edit, and takes the rest from there.
   */
  private readonly data = new AnimationData();
  private readonly heard = new WeakSet<object>();
  private machine: StateMachine | undefined;
  private running: { readonly name?: string; readonly graph: Graph } = { graph: {} };
  private triggers: string[] = [];
  private isResumed = true;
  private count = 0;
  private countAtStep = 0;
  private elapsed = 0;
  private clock = NaN;

  constructor(private readonly graphs: GraphEditor) {}

  trigger(name: string): void {
    this.triggers.push(name);
  }

  /** The next step starts the graph afresh, with the values that are being tried. */
  restart(): void {
    this.dispose();
    this.running = { graph: {} };
  }

  dispose(): void {
    this.player?.dispose();
    this.player = this.machine = undefined;
  }

  fail(error: unknown): void {
    this.note("error", sentencesOf(error).join(" "));
  }

  /** `time` is the stage's. */
  step(time: number): void {
    this.elapsed += this.isPlaying.peek() ? (time - this.clock || 0) * this.speed.peek() : 0;
    [this.clock, this.countAtStep] = [time, this.count];
    batch(() => {
      this.giveInputs();
      this.read();
      // This comes last, since the machine knows of an edit only after the next update.
      if (this.graphs.graph.peek() !== this.running.graph) {
        this.takeUp();
      }
    });
    const { player } = this;
    if (player !== undefined) {
      player.speed = this.speed.peek();
      if (this.isPlaying.peek() !== this.isResumed) {
        this.isResumed = !this.isResumed;
        player[this.isResumed ? "resume" : "pause"]();
      }
    }
  }

  private takeUp(): void {
    const { graphs, data, running } = this;
    const [name, graph, { faults, isReadable }] = [
      graphs.name.peek(),
      graphs.graph.peek(),
      graphs.verdict.peek(),
    ];
    const canRun = isReadable && faults.length === 0;
    const isChanged = JSON.stringify(specOf(graph)) !== JSON.stringify(specOf(running.graph));
    this.running = { name, graph };
    if (!canRun || (name !== running.name && isChanged)) {
      this.dispose();
    }
    if (isChanged) {
      this.taken.value = [];
    }
    if (canRun) {
      const copy = structuredClone(graph);
      copy.params = mapped(graph.params, (declared, param) => graphs.inputs.get(graph, param) ?? declared);
      for (const [layer, level] of this.machine ? layersOf(copy) : []) {
        const before = levelAt(running.graph, { layer, path: [] });
        level.start &&= samePath(this.states.peek().get(layer), before, level) ?? level.start;
      }
      data.restore(graphs.editor.version.peek());
      data.machines.set(STORED_AS, specOf(copy));
    }
    if (this.machine === undefined) {
      [this.log.value, this.elapsed] = [[], 0];
    }
    if (this.machine === undefined && canRun) {
      const skin = graphs.editor.skins.peek()?.filter((each) => data.skeleton?.skins.find({ name: each }));
      this.player = this.stage.add(new Player(data, { anchor: [0, 0], skin }));
      this.machine = new StateMachine(this.player, STORED_AS);
      this.machine.on("enter", (event) => this.onChange(event));
      this.machine.on("exit", (event) => this.onChange(event));
      this.isResumed = true;
      this.read();
    }
  }

  private giveInputs(): void {
    const { machine } = this;
    const { graph } = this.running;
    const triggers = this.triggers.splice(0);
    for (const name of machine ? Object.keys(graph.params ?? {}) : []) {
      const value = this.graphs.inputs.get(graph, name);
      if (typeof value === "number" || typeof value === "boolean") {
        machine?.set(name, value);
      } else if (triggers.includes(name)) {
        machine?.trigger(name);
        this.note("trigger", name);
      }
    }
  }

  private read(): void {
    const { machine, player } = this;
    const layers = machine ? layersOf(this.running.graph).map(([name]) => name) : [];
    const states = new Map(layers.map((layer) => [layer, this.stateOf(layer)]));
    if (JSON.stringify([...states]) !== JSON.stringify([...this.states.peek()])) {
      this.states.value = states;
    }
    this.progress.value = new Map(layers.map((layer) => [layer, machine?.progress(layer) ?? 0]));
    for (const layer of layers) {
      const head = (layer === undefined ? player : machine?.layer(layer)) as Pick<Player, "on"> | undefined;
      if (head !== undefined && !this.heard.has(head)) {
        this.heard.add(head);
        head.on("event", ({ name }) => this.note("event", name, layer));
      }
    }
  }

  private stateOf(layer: string | undefined): string | undefined {
    return layer === undefined ? this.machine?.state : this.machine?.stateOf(layer);
  }

  private onChange({ type, state, layer }: MachineEvent): void {
    const now = this.stateOf(layer);
    if (type === "exit" && now === undefined && !state.includes("/")) {
      this.note("state", `${state} lets go`, layer);
    }
    if (type === "exit" || state !== now) {
      return;
    }
    const lines = this.machine?.explain().filter((line) => line.layer === layer) ?? [];
    const taken = lines.find(({ verdict }) => verdict === "taken");
    this.note("state", taken ? `${taken.from} → ${state}` : `starts in ${state}`, layer);
    // After the one that was taken come all of the layer's, with each level's before those within it.
    const root = levelAt(this.running.graph, { layer, path: [] });
    const all = [["", root] as const, ...statesIn(root)].flatMap(([owner, { transitions = [] }]) =>
      transitions.map((_, index) => ({ id: this.count, layer, owner, index })),
    );
    const found = all[lines.slice(1).findIndex(({ place }) => place === taken?.place)];
    const kept = this.taken.peek().filter((other) => other.layer !== layer || other.id > this.countAtStep);
    this.taken.value = found ? [...kept.slice(-MOST_ENTRIES), found] : kept;
  }

  private note(kind: Entry["kind"], text: string, layer?: string): void {
    const [latest, ...earlier] = this.log.peek();
    const isAgain = latest?.kind === kind && latest.text === text && latest.layer === layer;
    const entry = {
      id: ++this.count,
      kind,
      time: this.elapsed,
      layer,
      text,
      times: isAgain ? latest.times + 1 : 1,
    };
    this.log.value = [entry, ...(isAgain ? earlier : this.log.peek().slice(0, MOST_ENTRIES - 1))];
  }
}

/** What a state is called after an edit, which may have renamed it. Undefined if it has gone. */
function samePath(path: string | undefined, before: Level, after: Level): string | undefined {
  const [old, fresh] = [before, after].map((level) => statesIn(level).map(([each]) => each));
  const renamed = old.length === fresh.length ? fresh[old.indexOf(path ?? "")] : undefined;
  return fresh.find((each) => each === path) ?? renamed;
}
