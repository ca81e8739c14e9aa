import { computed, effect, signal, untracked } from "@preact/signals";
import { CelworkError } from "celwork";
import { type AddinStatus, Addins, type Button, type Panel } from "celwork/addin";
import type { Setup } from "../files/server.js";
import { messageOf } from "../state/errors.js";
import type { StudioState } from "../state/studio-state.js";
import { exampleOffers, type Offer, registeredOffers } from "./offers.js";

/** A button or a panel. It has no `item` while it is only announced by a manifest. */
export interface Slot<Item> {
  readonly addin: string;
  readonly name: string;
  readonly item?: Item;
}

/** The add-ins of the page, tied to what is open. */
export class StudioAddins {
  readonly set: Addins = new Addins({
    environment: "studio",
    onError: (error) => this.studio.notices.fail(error),
    onEdit: (label, apply) => this.record(label, apply),
    onChange: () => {
      this.list.value = this.set.list;
    },
  });
  /** A new list comes with each change to an add-in's state, or to what add-ins contribute. */
  readonly list = signal<readonly AddinStatus[]>([]);
  readonly buttons = computed(() => slotsOf<Button>(this.list.value, "buttons", this.set.buttons));
  readonly panels = computed(() => slotsOf<Panel>(this.list.value, "panels", this.set.panels));
  /** The ids of those that are off in every run. */
  readonly disabled = signal<readonly string[]>([]);
  /** Add-ins hear of their own edits from the set. */
  private isEditing = false;

  constructor(private readonly studio: StudioState) {}

  async start(setup: Setup | undefined): Promise<void> {
    const { studio, set } = this;
    effect(() => {
      const data = studio.editor.value?.watch();
      if (!this.isEditing) {
        untracked(() => {
          set.data = data;
        });
      }
    });
    const offers = setup ? registeredOffers(setup) : exampleOffers();
    studio.notices.warn(setup?.problems ?? []);
    window.addEventListener("error", ({ error }) => this.blameStray(error, offers));
    window.addEventListener("unhandledrejection", ({ reason }) => this.blameStray(reason, offers));
    await Promise.all(
      offers.map(({ id, manifest, load }) => studio.attempt(() => set.offer(id, manifest, load))),
    );
    this.list.value = set.list;
    this.disabled.value = set.list.filter(({ manifest }) => manifest?.load === "off").map(({ id }) => id);
  }

  /** A button whose test throws is off. */
  isEnabled({ item }: Slot<Button>): boolean {
    const isOpen = this.studio.editor.value?.settledVersion.value !== undefined;
    try {
      return item?.isEnabled?.() ?? isOpen;
    } catch {
      return false;
    }
  }

  /** Runs a button, loading its add-in first if need be. */
  async press({ addin, name }: Slot<Button>): Promise<void> {
    await this.set.connect(addin);
    try {
      const button = this.set.buttons.find(({ item }) => item.name === name);
      if (button === undefined) {
        throw new Error("its manifest names it, but connect does not add it");
      }
      await button.item.run();
    } catch (error) {
      throw failureOf(addin, `in its button "${name}"`, error);
    }
  }

  private record(label: string, apply: () => void): void {
    this.isEditing = true;
    try {
      this.studio.editor.peek()?.edit(label, apply);
    } finally {
      this.isEditing = false;
    }
  }

  /** An add-in's own listeners and timers throw to the window, and only the stack says whose they were. */
  private blameStray(error: unknown, offers: readonly Offer[]): void {
    const stack = (error instanceof Error && error.stack) || "";
    const culprit = offers.find(({ home }) => home !== undefined && stack.includes(home));
    if (culprit !== undefined) {
      this.studio.notices.fail(failureOf(culprit.id, "in the background", error));
    }
  }
}

/** `doing` completes "it failed …". */
export function failureOf(addin: string, doing: string, cause: unknown): CelworkError {
  const reason = messageOf(cause);
  return new CelworkError("addin-failed", `the add-in "${addin}" failed ${doing}: ${reason}`, { cause });
}

/** "Turn hues" for "turn-hues", until the add-in has loaded and can say. */
export function titleFor(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("-", " ");
}

function slotsOf<Item extends Button | Panel>(
  list: readonly AddinStatus[],
  kind: "buttons" | "panels",
  added: readonly { addin: string; item: Item }[],
): Slot<Item>[] {
  return list.flatMap(({ id, state, manifest }): Slot<Item>[] =>
    state === "waiting" || state === "connecting"
      ? (manifest?.contributes[kind].map((name) => ({ addin: id, name })) ?? [])
      : added.filter(({ addin }) => addin === id).map((each) => ({ ...each, name: each.item.name })),
  );
}
