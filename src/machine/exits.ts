import { blendCue, type Cue } from "../playback/cue.js";
import {
  BLENDS,
  DECIDES,
  type Exit,
  type GraphLayer,
  PACES,
  type State,
  type Transition,
  wouldRestart,
} from "./graph.js";

const NO_BLOCKERS: readonly Transition[] = [];

/** Works out all that a machine needs while it is in a leaf. */
export function linkState(state: State, layer: GraphLayer, paramCount: number): void {
  const exits = [...exitsOf(state), ...letGo(state, layer)];
  const uses = new Uint8Array(paramCount);
  for (const transition of new Set([...exits.map((exit) => exit.transition), ...holding(state)])) {
    for (const { param } of transition.conditions) {
      uses[param.index] |= DECIDES;
    }
  }
  for (const { index } of state.blend?.by ?? []) {
    uses[index] |= BLENDS;
  }
  for (const pace of [state.speed, layer.weight].filter((each) => typeof each === "object")) {
    uses[pace.index] |= PACES;
  }
  // A loop that went on would show its start, and deliver the events there, while it fades out.
  const isLeftAtEnd = exits.some(
    ({ transition: { spec, conditions } }) => spec.at === "end" && conditions.length === 0 && !spec.keepPhase,
  );
  const loop = state.clips[0] === "" ? false : (state.spec.loop ?? (isLeftAtEnd ? false : undefined));
  const cuesFor = (clips: readonly string[]): Cue[] => [
    blendCue(
      clips,
      clips.map((_, index) => Number(index === 0)),
      { repeat: loop === undefined ? undefined : loop ? Infinity : 1 },
    ),
  ];
  Object.assign(state, {
    exits,
    isTimed: exits.some(({ transition }) => transition.isTimed),
    uses,
    cues: cuesFor(state.clips),
    singles: state.blend ? state.clips.map((clip) => cuesFor([clip])) : [],
  });
}

/** Those of the outer graphs come first, but for their timed ones, which let the inner graphs finish. */
function candidatesOf(state: State): Transition[] {
  const lists = state.line.map(({ parent }) =>
    (parent as State).transitions.filter(({ from }) => from.some((source) => state.isWithin(source))),
  );
  const own = lists.pop() ?? [];
  return [
    ...lists.flat().filter(({ isTimed }) => !isTimed),
    ...own,
    ...lists
      .reverse()
      .flat()
      .filter(({ isTimed }) => isTimed),
  ];
}

/** Those from "*" that lead to a state, and that go on holding once they have been taken. */
function holding(state: State): Transition[] {
  return candidatesOf(state).filter((each) => wouldRestart(each, state) && lasts(each));
}

function lasts({ isTimed, conditions }: Transition): boolean {
  return !isTimed && conditions.every(({ test }) => test !== "trigger");
}

function exitsOf(state: State): Exit[] {
  const blockers = new Map<State, readonly Transition[]>();
  return candidatesOf(state).flatMap((transition): Exit[] => {
    const earlier = blockers.get(transition.owner) ?? NO_BLOCKERS;
    if (!wouldRestart(transition, state)) {
      return [{ transition, blockers: transition.spec.from === "*" ? earlier : NO_BLOCKERS }];
    }
    blockers.set(transition.owner, lasts(transition) ? [...earlier, transition] : earlier);
    return [];
  });
}

/** A one-shot leaves each state at its end. One without a clip has let go already, over its own crossfade. */
function letGo(state: State, { spec, root }: GraphLayer): Exit[] {
  if (spec.start !== undefined || state.clips[0] === "" || state.spec.loop) {
    return [];
  }
  const transition = {
    spec: { from: state.path, to: "", at: "end", crossfade: spec.fadeOut },
    scope: root.scope,
    owner: root,
    from: [state],
    to: root.first,
    conditions: [],
    isTimed: true,
  };
  return [{ transition, blockers: NO_BLOCKERS }];
}
