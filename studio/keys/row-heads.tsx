import {
  ArrowUpDown,
  Bone,
  ChevronDown,
  ChevronRight,
  Flag,
  Image,
  Layers,
  Link2,
  type LucideIcon,
} from "lucide-preact";
import type { JSX } from "preact";
import { extendsSelection } from "../state/selection.js";
import { px } from "../ui/px.js";
import { stillIcon } from "../ui/still-icon.js";
import { joined, keysWhere } from "./key-selection.js";
import type { KeySheet } from "./key-sheet.js";
import { ROW_HEIGHT, type Row } from "./rows.js";
import { toneOf } from "./track-names.js";

const ICONS: Partial<Record<Row["kind"], LucideIcon>> = {
  layer: Layers,
  bone: Bone,
  slot: Image,
  constraint: Link2,
  order: ArrowUpDown,
  events: Flag,
};

/** The rows that are in view, but for the summary. */
export function RowHeads({ keys }: { readonly keys: KeySheet }): JSX.Element {
  const { axis } = keys;
  const first = Math.max(Math.floor(axis.above.value / ROW_HEIGHT), 1);
  return (
    <>
      {keys.heads.value.slice(first, Math.ceil(axis.below.value / ROW_HEIGHT)).map((row, place) => (
        <div
          key={row.id}
          class="lane key-row"
          data-kind={row.kind}
          style={px({ top: (first + place) * ROW_HEIGHT })}
          data-selected={keys.owners.value.has(row.id) || (row.kind === "track" && isLit(keys, row))}
          data-keyed={row.tracks.length > 0}
        >
          <RowHead keys={keys} row={row} />
          <div class="lane-body" />
        </div>
      ))}
    </>
  );
}

function isLit(keys: KeySheet, { id }: Row): boolean {
  return keys.isCurves.value ? keys.tracks.value.some((each) => each.id === id) : keys.cursor.value === id;
}

export function RowHead({ keys, row }: { readonly keys: KeySheet; readonly row: Row }): JSX.Element {
  const { id, kind, title, isOpen } = row;
  const [Icon, Chevron] = [ICONS[kind], isOpen ? ChevronDown : ChevronRight];
  const onClick = (event: MouseEvent): void => {
    keys.selectRow(row, event);
    if (!keys.isCurves.peek() && (kind === "track" || row.part === undefined)) {
      const own = keysWhere(keys.rows.peek().find((each) => each.id === id)?.tracks ?? [], () => true);
      keys.select(extendsSelection(event) ? joined(keys.selection.peek(), own) : own);
    } else if (!extendsSelection(event)) {
      keys.select([]);
    }
  };
  return (
    <div class="lane-head">
      {isOpen !== undefined && (
        <button
          type="button"
          class="quiet opener"
          tabIndex={-1}
          aria-label={`Tracks of the ${kind} ${title}`}
          aria-expanded={isOpen}
          onClick={() => keys.toggleOpen(row)}
        >
          {stillIcon(Chevron, 13)}
        </button>
      )}
      <button
        type="button"
        class="lane-name"
        tabIndex={-1}
        title={kind === "track" && keys.isCurves.value ? "Show only this curve. Shift adds another" : title}
        aria-label={row.part && kind !== "track" ? `${title}, ${kind}` : title}
        aria-current={keys.cursor.value === id}
        onClick={onClick}
        onDblClick={() => isOpen !== undefined && keys.toggleOpen(row)}
      >
        {Icon && stillIcon(Icon, 12)}
        {kind === "track" && <span class="tone" style={{ background: toneOf(row.firstTracks[0]) }} />}
        <span class="clipped">{title}</span>
      </button>
    </div>
  );
}
