import type { Signal } from "@preact/signals";
import { Asterisk, Blend, CircleDashed, Film, Folder, type LucideIcon, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { NameField } from "../../timeline/name-field.js";
import { px } from "../../ui/px.js";
import { renameNode } from "../commands.js";
import { clipNamed } from "../model/art.js";
import { clipsOf, nodeOf, type Point, stateAt } from "../model/graph.js";
import { NODE } from "../model/layout.js";
import { type Kind, kindOf } from "../model/state-edits.js";
import { describeContent, titleOf } from "../model/words.js";
import type { PaneProps } from "../props.js";
import type { DiagramPointer } from "./pointer.js";

interface StateNodeProps extends PaneProps {
  readonly id: string;
  readonly name: string;
  readonly place: Point;
  readonly isActive: boolean;
  readonly isTarget: boolean;
  /** Whether it is the start, or some transition leads to it. */
  readonly isEntered: boolean;
  readonly renaming: Signal<string | undefined>;
  readonly pointer: DiagramPointer;
}

const ICONS: Readonly<Record<Kind, LucideIcon>> = {
  clip: Film,
  blend: Blend,
  states: Folder,
  nothing: CircleDashed,
};

/** One state, or the node that stands for any. */
export function StateNode(props: StateNodeProps): JSX.Element {
  const { graphs, live, id, name, place, isActive, isTarget, isEntered, renaming, pointer } = props;
  const [level, { states, path }] = [graphs.level.value, graphs.selection.value];
  const state = stateAt(level, name);
  const lost = state && clipsOf(state).find((clip) => clipNamed(graphs.editor.data, clip) === undefined);
  const isStart = level.start !== undefined && nodeOf(level.start) === name;
  const warning =
    lost === undefined ? state && !isEntered && "No transition leads here yet" : `There is no clip “${lost}”`;
  const Icon = state ? ICONS[kindOf(state)] : Asterisk;
  const onPointerDown = (event: PointerEvent): void => {
    if (event.button === 0) {
      event.stopPropagation();
      pointer[(event.target as Element).closest(".rim") ? "pressRim" : "pressNode"](event, name);
    }
  };
  const onDblClick = (event: MouseEvent): void => {
    event.stopPropagation();
    if (state?.states) {
      graphs.select({ path: [...path, name] });
    } else if (state) {
      renaming.value = name;
    }
  };
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: the diagram keeps the focus.
    <div
      id={id}
      class="state-node"
      role="option"
      aria-label={titleOf(name)}
      aria-description={[isStart && "Start", state && describeContent(state), warning]
        .filter(Boolean)
        .join(". ")}
      aria-selected={states.includes(name)}
      aria-current={isActive || undefined}
      data-node={name}
      data-kind={state ? kindOf(state) : "any"}
      data-target={isTarget || undefined}
      data-broken={lost !== undefined || undefined}
      style={px({ left: place[0] - NODE.width / 2, top: place[1] - NODE.height / 2, ...NODE })}
      onPointerDown={onPointerDown}
      onDblClick={onDblClick}
    >
      <div class="rim" title="Drag to a state to make a transition">
        <span class="port" />
      </div>
      <div class="face" title={[titleOf(name), warning].filter(Boolean).join(": ")}>
        <Icon size={16} aria-hidden />
        <div>
          {renaming.value === name ? (
            <NameField
              label="Name of the state"
              name={name}
              onRename={(after) => graphs.studio.attempt(() => renameNode(graphs, name, after))}
              onClose={() => {
                renaming.value = undefined;
              }}
            />
          ) : (
            <b class="clipped">{titleOf(name)}</b>
          )}
          {state && <small class="clipped">{describeContent(state)}</small>}
        </div>
        {warning && <TriangleAlert class="warning" size={13} aria-hidden />}
        {isActive && <Progress graphs={graphs} live={live} />}
      </div>
      {isStart && <span class="start">start</span>}
    </div>
  );
}

/** It is rendered on every frame, and nothing else is. */
function Progress({ graphs, live }: PaneProps): JSX.Element {
  const progress = live.progress.value.get(graphs.selection.value.layer) ?? 0;
  return <span class="progress" style={{ scale: `${progress} 1` }} />;
}
