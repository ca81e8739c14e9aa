import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";

export interface Shortcut {
  /** Such as "Ctrl+Shift+Z", "Space" or ",". Ctrl is also ⌘. Several that do the same are set apart by " or ". */
  readonly keys: string;
  readonly label: string;
  /** Whether it also works while a field is being typed in. Default false. */
  readonly whileTyping?: boolean;
  /** A CSS selector: it works only while the focus is in there, and then comes first. Default: anywhere. */
  readonly within?: string;
  /** A CSS selector: it works also while the topmost dialog holds that. Default: with no dialog open. */
  readonly alsoOver?: string;
  run(event: KeyboardEvent): void;
}

interface Group {
  readonly current: readonly Shortcut[];
}

/** The shortcuts of the panes that are showing. */
export class Shortcuts {
  readonly groups = signal<readonly Group[]>([]);
  /** Whether the focus came by the keyboard. Once a key is down, a browser says so of every focus. */
  private isFocusByKeys = false;

  /** For "focusin" and "pointerdown". */
  noteFocus({ type, target }: Event): void {
    this.isFocusByKeys = type === "focusin" && target instanceof Element && target.matches(":focus-visible");
  }

  handle(event: KeyboardEvent): void {
    const pressed = nameOf(event);
    const all = this.groups.peek().flatMap((group) => group.current);
    const matching = all.filter(({ keys }) => keys.split(" or ").includes(pressed));
    const shortcut =
      matching.find(({ within }) => within !== undefined && document.activeElement?.closest(within)) ??
      matching.find(({ within }) => within === undefined);
    const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
    const isBlocked =
      event.defaultPrevented || (dialog && !(shortcut?.alsoOver && dialog.querySelector(shortcut.alsoOver)));
    if (
      shortcut !== undefined &&
      !isBlocked &&
      (shortcut.whileTyping || !usesKey(event.target, pressed, this.isFocusByKeys))
    ) {
      event.preventDefault();
      shortcut.run(event);
    }
  }
}

export const ShortcutsContext = createContext<Shortcuts | undefined>(undefined);

/** Keeps some shortcuts working, and listed in the help, for as long as the component shows. */
export function useShortcuts(list: readonly Shortcut[]): void {
  const groups = useContext(ShortcutsContext)?.groups;
  const group = useRef(list);
  group.current = list;
  useLayoutEffect(() => {
    if (groups === undefined) {
      return undefined;
    }
    groups.value = [...groups.peek(), group];
    return () => {
      groups.value = groups.peek().filter((other) => other !== group);
    };
  }, [groups]);
}

function nameOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  // Shift is part of how a sign such as "?" is typed.
  const isSign = name.length === 1 && !/[A-Z]/.test(name);
  return [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && !isSign && "Shift", name]
    .filter(Boolean)
    .join("+");
}

/** Whether the control that has the focus does something with a key itself. */
function usesKey(target: EventTarget | null, pressed: string, isFocusByKeys: boolean): boolean {
  if (!(target instanceof Element)) {
    return false;
  }
  if (target.matches("button, summary, [type=checkbox], [type=radio]")) {
    // A button that was clicked keeps the focus, and Space should then still play.
    return (pressed === "Space" || pressed === "Enter") && isFocusByKeys;
  }
  if (target.matches("[type=range]")) {
    return /^(Shift\+)?(Arrow|Page|Home|End|Escape)/.test(pressed);
  }
  if (target.matches("select, [type=color]")) {
    return !pressed.startsWith("Ctrl+");
  }
  if (target.matches("[data-settled]") && /^Ctrl\+(Shift\+)?[YZ]$/.test(pressed)) {
    // A field in which nothing typed is waiting has nothing of its own to undo.
    return false;
  }
  return target.matches("input, textarea, [contenteditable]");
}
