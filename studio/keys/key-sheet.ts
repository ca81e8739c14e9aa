import { batch, computed, signal } from "@preact/signals";
import type { Checkpoint } from "celwork";
import type { Editor, Edits } from "../state/editor.js";
import { extendsSelection, selectionOf } from "../state/selection.js";
import type { Axis } from "../timeline/axis.js";
import type { Sheet } from "../timeline/sheet.js";
import { isInterpolated } from "./key.js";
import {
  findAgain,
  indicesById,
  type KeyedTrack,
  type KeySelection,
  keyedTracks,
  keysWhere,
  type Picked,
} from "./key-selection.js";
import { groupsOf, type Row, SUMMARY, trackRowsOf } from "./rows.js";
import { ownerId, ownerOf } from "./track-names.js";
import { keysOf, setKeys } from "./tracks.js";

/** More than this cannot be told apart, and take too long to draw. */
export const MOST_CURVES = 24;

/** A skeleton with more bones and slots starts with only its keyed rows listed, since the others would push those out of view. */
const MOST_EMPTY_ROWS = 24;

function hasCurve({ track }: KeyedTrack): boolean {
  return isInterpolated(track) && track.field !== "deform";
}

/** What the dope sheet and the curve editor share: the rows, and the selected keys. */
export class KeySheet {
  readonly editor: Editor;
  readonly axis: Axis;
  readonly showsOnlySelected = signal(false);
  readonly showsOnlyKeyed = signal(false);
  readonly snapsToKeys = signal(true);
  /** The ids of the rows that are open. */
  readonly opened = signal<ReadonlySet<string>>(new Set());
  /** The id of the row that the arrow keys work in. */
  readonly cursor = signal(SUMMARY);
  /** The ids of the only tracks to show as curves. With none, all of the selected parts show. */
  readonly isolated = signal<ReadonlySet<string>>(new Set());
  /** The box that is being drawn round keys, in the window's pixels. */
  readonly marquee = signal<Record<"left" | "top" | "width" | "height", number> | undefined>(undefined);
  /** The selected tracks as a drag has them, ahead of the data. */
  readonly preview = signal<KeySelection | undefined>(undefined);
  readonly isCurves = computed(() => this.sheet.view.value === "curves");

  private readonly ownerNames = computed(() => JSON.stringify(this.editor.parts.value.map(ownerId)));
  /** The ids of the selected parts' rows. It does not change with each edit, as the parts do. */
  readonly owners = computed(() => new Set<string>(JSON.parse(this.ownerNames.value)));

  private readonly groups = computed(() => {
    const { editor, sheet } = this;
    const ahead = new Map(this.preview.value?.map((each) => [each.id, each]));
    const stored = keyedTracks(editor.watch(), sheet.clipIndex.value, sheet.clip.value);
    const keyed = stored.map((each) => ahead.get(each.id) ?? each);
    return groupsOf(editor.version.value.spec, sheet.clip.value, keyed).filter(
      ({ id, tracks, part }) =>
        (part !== undefined || !this.isCurves.value) &&
        ((!this.showsOnlySelected.value && (tracks.length > 0 || !this.showsOnlyKeyed.value)) ||
          this.owners.value.has(id)),
    );
  });

  /** The tracks of the selected parts that have curves. */
  readonly curved = computed(() => {
    const all = this.groups.value.flatMap(({ id, tracks }) =>
      this.owners.value.has(id) ? tracks.filter(hasCurve) : [],
    );
    const isolated = all.filter(({ id }) => this.isolated.value.has(id));
    return isolated.length > 0 ? isolated : all;
  });

  /** The tracks whose keys show. No others can be selected, so that nothing changes unseen. */
  readonly tracks = computed(() =>
    this.isCurves.value
      ? this.curved.value.slice(0, MOST_CURVES)
      : this.groups.value.flatMap(({ tracks }) => tracks),
  );

  /** The summary comes first. Beside the curves, it is the selected parts that are open. */
  readonly rows = computed((): readonly Row[] => {
    const isCurves = this.isCurves.value;
    const open = isCurves ? this.owners.value : this.opened.value;
    const rows = this.groups.value.flatMap((group) => {
      const isOpen = group.part && open.has(group.id);
      const inner = isOpen
        ? trackRowsOf(group).filter(({ tracks }) => !isCurves || tracks.some(hasCurve))
        : [];
      return [{ ...group, isOpen: isCurves ? undefined : isOpen }, ...inner];
    });
    const title = isCurves ? "All curves" : "All keys";
    return [{ id: SUMMARY, kind: "summary", title, tracks: this.tracks.value, firstTracks: [] }, ...rows];
  });

  private readonly headNames = computed(() =>
    this.rows.value
      .map(({ id, title, isOpen, tracks }) => `${id} ${title} ${isOpen} ${tracks.length > 0}`)
      .join(),
  );
  /** The rows, for what shows only their names. It does not change as keys move, so its tracks may be stale. */
  readonly heads = computed(() => {
    void this.headNames.value;
    return this.rows.peek();
  });

  /** Each version of the data keeps the keys that were selected in it, so undo brings those back. */
  private readonly remembered = new WeakMap<Checkpoint, { clip: number; selection: KeySelection }>();
  private latest = { clip: -1, selection: [] as KeySelection };
  private readonly choices = signal(0);

  readonly selection = computed((): KeySelection => {
    void this.choices.value;
    const version = this.editor.version.value;
    this.latest = this.remembered.get(version) ?? this.latest;
    this.remembered.set(version, this.latest);
    const isHere =
      this.latest.clip === this.sheet.clipIndex.value && this.editor.selection.value.event === undefined;
    return this.preview.value ?? (isHere ? findAgain(this.latest.selection, this.tracks.value) : []);
  });
  readonly selectedIndices = computed(() => indicesById(this.selection.value));

  constructor(readonly sheet: Sheet) {
    this.editor = sheet.editor;
    this.axis = sheet.axis;
    const { bones = [], slots = [] } = this.editor.version.peek().spec.skeleton ?? {};
    this.showsOnlyKeyed.value = bones.length + slots.length > MOST_EMPTY_ROWS;
  }

  select(selection: KeySelection): void {
    batch(() => {
      if (selection.length > 0 && this.editor.selection.peek().event !== undefined) {
        this.sheet.select();
      }
      this.remembered.set(this.editor.version.peek(), { clip: this.sheet.clipIndex.peek(), selection });
      this.choices.value++;
    });
  }

  selectAll(): void {
    this.select(keysWhere(this.tracks.peek(), () => true));
  }

  /** Selects the parts that the selected keys belong to, unless that would change which keys show. */
  selectOwners(isForced = false): void {
    const owners = this.selection.peek().flatMap(({ track }) => ownerOf(track) ?? []);
    if (owners.length > 0 && (isForced || !(this.isCurves.peek() || this.showsOnlySelected.peek()))) {
      this.editor.select(selectionOf(this.sheet.clipIndex.peek(), owners));
    }
  }

  /** The curve editor takes over the selected keys, by showing their parts. */
  show(view: "layers" | "keys" | "curves"): void {
    batch(() => {
      if (
        view === "curves" &&
        this.sheet.view.peek() === "keys" &&
        this.selection.peek().some(({ track }) => !this.owners.peek().has(ownerId(track)))
      ) {
        this.selectOwners(true);
      }
      this.isolated.value = new Set();
      this.sheet.view.value = view;
    });
  }

  /** Selects a row's part, and for one of its tracks that track's keys or curve. */
  selectRow(row: Row, keys?: MouseEvent): void {
    const isAdded = extendsSelection(keys);
    const isTrack = row.kind === "track";
    batch(() => {
      const isListed = isTrack && (isAdded || this.isCurves.peek());
      const isKept =
        (isListed || (this.showsOnlySelected.peek() && !isAdded)) &&
        this.owners.peek().has(ownerId(row.part ?? {}));
      if (row.part && !isKept) {
        this.editor.pick([row.part], keys);
      } else if (!row.part && row.kind !== "summary" && !isAdded) {
        this.sheet.select();
      }
      this.cursor.value = row.id;
      const isolated = isTrack && this.isCurves.peek();
      this.isolated.value = isolated
        ? toggled(isAdded ? this.isolated.peek() : new Set(), row.id)
        : new Set();
    });
  }

  toggleOpen({ id }: Row): void {
    this.opened.value = toggled(this.opened.peek(), id);
  }

  /** The edits that store some changed tracks, and select the keys that those name. */
  editsOf(tracks: readonly Picked[]): Edits {
    const clip = this.sheet.clipIndex.peek();
    return (data) => {
      for (const { track, keys } of tracks.filter((each) => each.keys !== keysOf(data, clip, each.track))) {
        setKeys(data, clip, track, keys);
      }
      this.latest = { clip, selection: tracks };
    };
  }

  /** Changes each track that has selected keys, as one step. */
  change(label: string, change: (picked: Picked) => Picked): void {
    this.sheet.edit(label, this.editsOf(this.selection.peek().map(change)));
  }
}

function toggled(ids: ReadonlySet<string>, id: string): Set<string> {
  const others = new Set(ids);
  return others.delete(id) ? others : others.add(id);
}
