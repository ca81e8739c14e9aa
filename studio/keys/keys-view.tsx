import "./keys.css";
import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { eventsOf } from "../state/events.js";
import { formatTime } from "../timeline/format-time.js";
import { Playhead } from "../timeline/ruler.js";
import { Scroller } from "../timeline/sheet-view.js";
import { px } from "../ui/px.js";
import { CurveEditor } from "./curve-editor.js";
import { DopeSheet, describeKeys } from "./dope-sheet.js";
import { dragClipEnd } from "./end-drag.js";
import type { CurveGraph } from "./graph.js";
import { clipEnd } from "./key-drags.js";
import { KeyPanel } from "./key-panel.js";
import type { KeySheet } from "./key-sheet.js";
import { RowHead, RowHeads } from "./row-heads.js";
import { ROW_HEIGHT } from "./rows.js";
import { ownerId } from "./track-names.js";

interface KeysProps {
  readonly keys: KeySheet;
}

/** The dope sheet or the curve editor. Nothing in here may read the playhead while it renders. */
export function KeysView({ graph }: { readonly graph: CurveGraph }): JSX.Element {
  const { keys } = graph;
  const { sheet } = keys;
  const isCurves = keys.isCurves.value;
  const height = useComputed(() => `height: ${keys.rows.value.length * ROW_HEIGHT}px`);
  useLayoutEffect(() => follow(keys), [keys]);
  return (
    <div class="keys-view" data-view={sheet.view.value}>
      <Scroller
        sheet={sheet}
        label={isCurves ? "Curve editor" : "Dope sheet"}
        inRuler={<EndGrip keys={keys} />}
      >
        <div class="lanes" style={height}>
          <div class="lane backdrop">
            <div class="lane-head" />
            <Beyond keys={keys} />
          </div>
          <div class="key-summary">
            <div class="lane key-row">
              <SummaryHead keys={keys} />
            </div>
            <DopeSheet keys={keys} isSummary />
            <Playhead sheet={sheet} />
          </div>
          <RowHeads keys={keys} />
          {isCurves ? <CurveEditor graph={graph} /> : <DopeSheet keys={keys} />}
          <Hint keys={keys} />
          <Playhead sheet={sheet} />
        </div>
        <Announcer keys={keys} />
      </Scroller>
      <KeyPanel keys={keys} />
      <Marquee keys={keys} />
    </div>
  );
}

/** Lets the playhead pass the end, and keeps the selected part's row in view. Gives the function that stops that. */
function follow(keys: KeySheet): () => void {
  const { axis, editor, cursor } = keys;
  const { clock } = editor;
  clock.isOpenEnded.value = true;
  let latest: string | undefined;
  const stops = [
    editor.parts.subscribe((parts) => {
      const last = parts.at(-1);
      const id = last && `${editor.selection.peek().clip} ${ownerId(last)}`;
      const row = keys.rows.peek().find((each) => each.id === cursor.peek());
      if (last && id !== latest && !(row?.part && keys.owners.peek().has(ownerId(row.part)))) {
        cursor.value = last.event === undefined ? ownerId(last) : cursor.peek();
      }
      latest = id;
    }),
    cursor.subscribe((id) =>
      // A row that has just come is there only after the next render.
      requestAnimationFrame(() => {
        const rows = keys.rows.peek();
        const place = rows.findIndex((row) => row.id === id);
        const inner = keys.isCurves.peek()
          ? rows.slice(place + 1, place + 5).findLastIndex(({ kind }) => kind === "track") + 1
          : 0;
        if (place > 0) {
          axis.revealLane({ top: place * ROW_HEIGHT, height: (1 + inner) * ROW_HEIGHT }, ROW_HEIGHT);
        }
      }),
    ),
  ];
  return () => {
    for (const stop of stops) {
      stop();
    }
    clock.isOpenEnded.value = false;
    clock.seek(clock.time.peek());
  };
}

function SummaryHead({ keys }: KeysProps): JSX.Element {
  return <RowHead keys={keys} row={keys.heads.value[0]} />;
}

function Beyond({ keys }: KeysProps): JSX.Element {
  const end = useComputed(() => clipEnd(keys)).value;
  return (
    <div class="lane-body">
      <span class="beyond" style={px({ left: keys.axis.x(end) })} />
    </div>
  );
}

function EndGrip({ keys }: KeysProps): JSX.Element | null {
  const end = useComputed(() => keys.sheet.clip.value && clipEnd(keys)).value;
  return end === undefined ? null : (
    <div
      class="end-grip"
      title="Drag the clip's end. With Shift, its keys stretch along"
      style={px({ left: keys.axis.x(end) })}
      onPointerDown={(event) => dragClipEnd(keys, event)}
    />
  );
}

function Hint({ keys }: KeysProps): JSX.Element | null {
  const hint = useComputed(() => {
    if (keys.sheet.clip.value === undefined) {
      return "Add a clip to start.";
    }
    if (keys.isCurves.value || keys.tracks.value.length > 0) {
      return undefined;
    }
    if (keys.rows.value.length > 1 || keys.showsOnlyKeyed.value) {
      return "No keys yet. Pose something with auto-key on, or double-click a row.";
    }
    return keys.showsOnlySelected.value
      ? "Only the selection is listed, and nothing is selected."
      : "This clip has nothing to key. Add a layer in Layers.";
  }).value;
  return hint === undefined ? null : <p class="sheet-empty muted">{hint}</p>;
}

function Marquee({ keys }: KeysProps): JSX.Element | null {
  const box = keys.marquee.value;
  return box === undefined ? null : <span class="key-marquee" style={px(box)} />;
}

/** Tells a screen reader which row and which keys are selected. */
function Announcer({ keys }: KeysProps): JSX.Element {
  const text = useComputed(() => {
    const row = keys.rows.value.find(({ id }) => id === keys.cursor.value);
    const event = eventsOf(keys.sheet.clip.value)[keys.editor.selection.value.event ?? -1];
    const state = row?.isOpen === undefined ? undefined : row.isOpen ? "open" : "closed";
    const parts = event
      ? [`event ${event.name} at ${formatTime(event.at)}`]
      : [row?.title, state, describeKeys(keys.selection.value)];
    return parts.filter(Boolean).join(", ");
  });
  return (
    <span class="announcer" aria-live="polite">
      {text}
    </span>
  );
}
