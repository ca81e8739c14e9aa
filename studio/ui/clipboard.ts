import { useEffect, useRef } from "preact/hooks";
import { useStudio } from "../state/context.js";

/** One kind of thing that can be copied, between clips, files and tabs. */
export interface Copyable<Content> {
  /** Such as "keys". What was copied is pasted by the `Copyable` of the same kind, wherever the focus is. */
  readonly kind: string;
  /** Whether every other kind is asked to copy first. Default false. */
  readonly isLastResort?: boolean;
  /** What is selected, as plain JSON; undefined leaves the copying to another kind. */
  copy(): Content | undefined;
  /** Removes what `copy` gave. */
  remove?(): void;
  /** Any page may have written the content, so it must go through edits that check it. */
  paste(content: Content): unknown;
}

const TYPE = "application/x-celwork+json";

/** Takes part in the system's copy, cut and paste for as long as the component shows. */
export function useClipboard<Content>(copyable: Copyable<Content>): void {
  const studio = useStudio();
  const latest = useRef(copyable);
  latest.current = copyable;
  useEffect(() => {
    const handle = (event: ClipboardEvent): unknown => {
      const { current } = latest;
      if (event.type === "paste") {
        const content = JSON.parse(event.clipboardData?.getData(TYPE) || "{}")[current.kind];
        return content === undefined ? undefined : current.paste(content);
      }
      const content = current.copy();
      if (content !== undefined) {
        event.preventDefault();
        event.clipboardData?.setData(TYPE, JSON.stringify({ [current.kind]: content }));
        return event.type === "cut" ? current.remove?.() : undefined;
      }
      return undefined;
    };
    const listening = new AbortController();
    const listener = (event: ClipboardEvent): void => {
      if (!event.defaultPrevented && !isForText()) {
        studio.attempt(() => handle(event));
      }
    };
    const target = copyable.isLastResort ? window : document;
    for (const type of ["copy", "cut", "paste"] as const) {
      target.addEventListener(type, listener as EventListener, { signal: listening.signal });
    }
    return () => listening.abort();
  }, [studio]);
}

function isForText(): boolean {
  return (
    document.querySelector("dialog[open]") !== null ||
    document.activeElement?.matches("textarea, input:not([type=checkbox], [type=radio], [type=range])") ===
      true
  );
}
