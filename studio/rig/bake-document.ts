import { batch, computed, type Signal, signal } from "@preact/signals";
import { type BakeSettings, parseBakeSettings } from "celwork/formats";
import { History } from "../state/history.js";
import type { Origin } from "../state/origin.js";
import type { Scrub } from "../ui/fields/control.js";
import type { Asset, Assets } from "./assets.js";
import { mapFiles } from "./mentions.js";
import { isUnwritten } from "./paths.js";

/** Gives the settings after an edit. */
export type Change = (settings: BakeSettings) => BakeSettings;

/** A model with its settings, as they were read. */
export interface Contents {
  /** The settings file, or the model while it has none. */
  readonly origin: Origin;
  readonly settings: BakeSettings;
  readonly assets: Assets;
  /** Stands for the bytes of the settings file alone. Empty while there is none. */
  readonly settingsStamp: string;
}

/** Checks settings, and puts their fields in one order. */
export const checkedSettings: Change = (settings) => parseBakeSettings(JSON.parse(JSON.stringify(settings)));

/** The bake settings of an open model, with the files that they name, and the undo history. */
export class BakeDocument {
  readonly history = new History<BakeSettings>();
  readonly origin: Signal<Origin>;
  /** Its paths start from the origin's folder. */
  readonly settings: Signal<BakeSettings>;
  /** Undefined if no file holds any version. */
  readonly saved: Signal<BakeSettings | undefined>;
  /** For every version that Undo can reach. They follow the disk, and are no part of a step. */
  readonly assets: Signal<Assets>;
  readonly isDirty = computed(() => !isSameJson(this.settings.value, this.saved.value));
  settingsStamp: string;
  private gesture: Scrub<Change> | undefined;

  constructor({ origin, settings, assets, settingsStamp }: Contents) {
    this.origin = signal(origin);
    this.settings = signal(checkedSettings(settings));
    this.saved = signal(this.settings.peek());
    this.assets = signal(assets);
    this.settingsStamp = settingsStamp;
  }

  addAssets(assets: Iterable<readonly [string, Asset]>): void {
    this.assets.value = new Map([...this.assets.peek(), ...assets]);
  }

  /** Makes one step that can be undone. A bad edit throws, and changes nothing. */
  edit(label: string, change: Change): void {
    const gesture = this.begin(label);
    try {
      gesture.update(change);
    } finally {
      gesture.finish();
    }
  }

  /** A drag. Each update starts from the settings as they were when it began. */
  begin(label: string): Scrub<Change> {
    this.gesture?.finish();
    const before = this.settings.peek();
    const end = (after: BakeSettings): void => {
      if (this.gesture === gesture) {
        this.gesture = undefined;
        this.settings.value = after;
        if (!isSameJson(before, after)) this.history.record({ label, before, after });
      }
    };
    const gesture: Scrub<Change> = {
      update: (change) => {
        if (this.gesture === gesture) this.settings.value = checkedSettings(change(before));
      },
      finish: () => end(this.settings.peek()),
      cancel: () => end(before),
    };
    this.gesture = gesture;
    return gesture;
  }

  /** The props of a control that makes one step of each change, and of each drag. */
  control<Value>(
    label: string,
    changeTo: (value: Value | undefined) => Change,
  ): { onChange(value: Value | undefined): void; onScrub(): Scrub<Value> } {
    return {
      onChange: (value) => this.edit(label, changeTo(value)),
      onScrub: () => {
        const gesture = this.begin(label);
        return { ...gesture, update: (value) => gesture.update(changeTo(value)) };
      },
    };
  }

  undo(): void {
    this.gesture?.finish();
    this.settings.value = this.history.undo() ?? this.settings.peek();
  }

  redo(): void {
    this.gesture?.finish();
    this.settings.value = this.history.redo() ?? this.settings.peek();
  }

  /** Gives files other paths in every version, once they have been written or the settings have moved. */
  moveFiles(change: (path: string) => string): void {
    this.gesture?.finish();
    const move: Change = (settings) => checkedSettings(mapFiles(settings, change));
    const assets = [...this.assets.peek()];
    if (assets.some(([path]) => change(path) !== path)) {
      // A file that has just been written takes the place of one that was missing there.
      assets.sort(([one], [other]) => Number(isUnwritten(one)) - Number(isUnwritten(other)));
      batch(() => {
        this.assets.value = new Map(assets.map(([path, asset]) => [change(path), asset]));
        this.settings.value = move(this.settings.peek());
        this.history.rewrite(move);
      });
    }
  }
}

export function isSameJson(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
