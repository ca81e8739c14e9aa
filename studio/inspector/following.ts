import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Editor } from "../state/editor.js";
import type { Selection } from "../state/selection.js";

/** The selection, as an object that is new each time that the user selects something, and not with each edit. */
export function useRequest(editor: Editor): Selection {
  const [selection, version] = [editor.selection.value, editor.version.value];
  const latest = useRef({ selection, version, request: selection });
  const before = latest.current;
  const isAgain = selection !== before.selection && version === before.version;
  const isOther = JSON.stringify(selection) !== JSON.stringify(before.selection);
  latest.current = { selection, version, request: isAgain || isOther ? selection : before.request };
  return latest.current.request;
}

/** Scrolls an element into view for each new request. */
export function useReveal(request: object | undefined): RefObject<HTMLDivElement | null> {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (request !== undefined) {
      element.current?.scrollIntoView({ block: "nearest" });
    }
  }, [request]);
  return element;
}

/** When an edit or an undo takes away the control that has the focus, gives that to the head of its section. */
export function useKeptFocus(root: RefObject<HTMLElement | null>): void {
  const focused = root.current?.contains(document.activeElement) ? document.activeElement : null;
  const section = focused?.closest("section");
  useLayoutEffect(() => {
    if (focused !== null && (!focused.isConnected || focused.matches(":disabled"))) {
      const home = section?.isConnected ? section : root.current;
      home?.querySelector<HTMLElement>(".section-toggle, [aria-current]")?.focus({ preventScroll: true });
    }
  });
}
