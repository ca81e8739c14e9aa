import "./addins.css";
import type { Panel } from "celwork/addin";
import { ChevronRight } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useStudio } from "../state/context.js";
import { failureOf, type Slot, titleFor } from "./studio-addins.js";

export function AddinPanels(): JSX.Element {
  const { addins } = useStudio();
  return (
    <div class="addin-panels">
      {addins.panels.value.map((slot) => (
        <AddinPanel key={slot.name} {...slot} />
      ))}
    </div>
  );
}

/** It starts folded, so that its add-in loads and works only once it is wanted. */
function AddinPanel({ addin, name, item }: Slot<Panel>): JSX.Element {
  const studio = useStudio();
  const [isOpen, setOpen] = useState(false);
  const title = item?.title ?? titleFor(name);
  const toggle = (): void => {
    setOpen(!isOpen);
    studio.attempt(() => studio.addins.set.connect(addin));
  };
  return (
    <section class="addin-panel" aria-label={title}>
      <button
        type="button"
        class="quiet"
        aria-expanded={isOpen}
        title={`From the add-in ${addin}`}
        onClick={toggle}
      >
        <ChevronRight size={14} aria-hidden />
        <span class="heading clipped">{title}</span>
      </button>
      {isOpen && (item ? <PanelBody addin={addin} panel={item} /> : <p class="addin-body muted">Loading…</p>)}
    </section>
  );
}

function PanelBody({ addin, panel }: { readonly addin: string; readonly panel: Panel }): JSX.Element {
  const { notices } = useStudio();
  const body = useRef<HTMLDivElement>(null);
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    const blame = (error: unknown): Error => failureOf(addin, `in its panel "${panel.name}"`, error);
    // An element of its own, which Preact never touches.
    const element = document.createElement("div");
    body.current?.append(element);
    const mounted = (async () => panel.mount(element))().catch((error) => setFailure(blame(error).message));
    return () => {
      element.remove();
      mounted
        .then((tidy) => typeof tidy === "function" && tidy())
        .catch((error) => notices.fail(blame(error)));
    };
  }, [addin, panel, notices]);
  return failure === undefined ? (
    <div ref={body} class="addin-body" />
  ) : (
    <p class="addin-body error" role="alert">
      {failure}
    </p>
  );
}
