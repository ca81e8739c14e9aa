import type { MachineEvent } from "../machine/events.js";
import { graphFor } from "../machine/graph-cache.js";
import type { Head, Host } from "../machine/host.js";
import { StateMachine } from "../machine/state-machine.js";
import type { Player } from "../stage/player.js";
import type { Notify } from "./events.js";

/** An element inside one of these is hovered and pressed with it. */
const CONTROLS = "button, a[href], summary, [role=button]";

/** What a machine needs of the view that shows it. */
interface Surroundings {
  readonly notify: Notify;
  /** Has an input take effect at once, so that a press which is over before the next frame still counts. */
  readonly update: () => void;
}

/** Runs a stored graph for an element, and gives it the parameters "hover" and "press", if it has them. */
export class MachineControl {
  readonly machine: StateMachine;
  /** Every clip that it may show. */
  readonly clips: readonly string[];
  /** Whether the element must take the keyboard's focus itself. */
  readonly isButton: boolean;
  private readonly types: ReadonlyMap<string, string>;
  private readonly disposal = new AbortController();
  /** The pointers and the keys that make each of the two true. */
  private readonly causes = { hover: new Set<number | string>(), press: new Set<number | string>() };
  private isReduced = false;
  /** The states that were skipped in this update. Those of a cycle are skipped only once. */
  private readonly skipped = new Set<string>();

  constructor(
    element: HTMLElement,
    private readonly player: Player,
    name: string,
    private readonly view: Surroundings,
  ) {
    this.machine = new StateMachine(player, name);
    const { params, layers } = graphFor(player as Host, name);
    const clips = layers.flatMap(({ states }) => [...states.values()].flatMap((state) => state.clips));
    this.clips = [...new Set(clips)].filter(Boolean);
    this.types = new Map([...params.values()].map((param) => [param.name, param.type]));
    for (const type of ["enter", "exit"] as const) {
      this.machine.on(type, (event) => {
        view.notify(`state${type}`, event);
        if (player.state === "paused") this.showAtOnce(event);
      });
    }
    const control = element.closest<HTMLElement>(CONTROLS);
    this.isButton = control === null && this.types.has("press");
    this.listen(control ?? element);
  }

  /** While this holds a player back, each clip that ends is skipped to its end, so that the graph still goes on. */
  reduceMotion(isReduced: boolean): void {
    for (const head of isReduced && !this.isReduced ? [this.player, ...this.player.layers] : []) {
      skipToEnd(head);
    }
    this.isReduced = isReduced;
  }

  dispose(): void {
    this.disposal.abort();
  }

  /** A paused crossfade would never get to the new state's picture. */
  private showAtOnce({ type, layer, state }: MachineEvent): void {
    const { skipped } = this;
    const head = layer === undefined ? this.player : this.machine.layer(layer);
    const key = `${layer}/${state}`;
    head.seek(head.time);
    if (this.isReduced && type === "enter" && !skipped.has(key)) {
      skipped.add(key);
      queueMicrotask(() => skipped.delete(key));
      skipToEnd(head);
    }
  }

  private listen(target: HTMLElement): void {
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
    ): void => target.addEventListener(type, listener, { signal: this.disposal.signal });
    const isKey = ({ key }: KeyboardEvent): boolean => key === "Enter" || key === " ";
    // A pointer that rests on it while it loads is noticed when it moves.
    for (const type of ["pointerenter", "pointermove"] as const) {
      on(type, ({ pointerId }) => this.change("hover", pointerId, true));
    }
    on("pointerleave", ({ pointerId }) => this.change("hover", pointerId, false));
    on("pointerdown", ({ pointerId, button }) => button === 0 && this.change("press", pointerId, true));
    for (const type of ["pointerup", "pointercancel", "pointerleave"] as const) {
      on(type, ({ pointerId }) => this.change("press", pointerId, false));
    }
    on("focusin", (event) =>
      this.change("hover", "focus", (event.composedPath()[0] as Element).matches(":focus-visible")),
    );
    on("focusout", () => {
      this.change("hover", "focus", false);
      this.change("press", "key", false);
    });
    on("keydown", (event) => {
      if (isKey(event)) {
        this.change("press", "key", true);
        // The space bar would scroll the page.
        if (this.isButton) event.preventDefault();
      }
    });
    on("keyup", (event) => {
      if (isKey(event) && this.causes.press.has("key")) {
        this.change("press", "key", false);
        if (this.isButton) target.click();
      }
    });
  }

  private change(name: "hover" | "press", cause: number | string, isOn: boolean): void {
    const causes = this.causes[name];
    const wasOn = causes.size > 0;
    const type = this.types.get(name);
    causes[isOn ? "add" : "delete"](cause);
    if (type === undefined || wasOn === causes.size > 0) {
      return;
    }
    if (type !== "trigger") {
      this.machine.set(name, type === "number" ? Number(isOn) : isOn);
    } else if (isOn) {
      this.machine.trigger(name);
    }
    this.view.update();
  }
}

function skipToEnd(head: Head): void {
  const { end } = head.schedule;
  head.seek(end < Infinity ? end : head.time);
}
