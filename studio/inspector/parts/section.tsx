import { ChevronDown, ChevronRight } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Field } from "../../ui/fields/field.js";
import { useReveal } from "../following.js";

interface SectionProps {
  readonly title: string;
  /** The part of the file format whose fields it holds. */
  readonly part: string;
  /** A few muted words after the title. */
  readonly note?: string;
  /** A CSS colour. */
  readonly tint?: string;
  /** The controls at the right of its head. */
  readonly actions?: ComponentChildren;
  /** Each new one opens it and scrolls to it. */
  readonly request?: object;
  /** Each new one only opens it. Default: `request`. */
  readonly opensFor?: object;
  readonly children?: ComponentChildren;
  /** For a section with nothing in it, this is all that its head does. */
  onOpen?(): void;
}

export function Section(props: SectionProps): JSX.Element {
  const { title, part, note, tint, actions, request, opensFor = request, children, onOpen } = props;
  const [closed, setClosed] = useState<{ readonly during: object | undefined }>();
  const latest = useRef(opensFor);
  latest.current = opensFor ?? latest.current;
  const isOpen = Boolean(children) && (closed === undefined || closed.during !== latest.current);
  const element = useReveal(request);
  const toggle = (): void => {
    setClosed(isOpen ? { during: latest.current } : undefined);
    if (!isOpen) {
      onOpen?.();
    }
  };
  const Chevron = isOpen ? ChevronDown : ChevronRight;
  return (
    <section class="section" aria-label={title} data-part={part} style={{ "--tint": tint }}>
      <div ref={element} class={request === undefined ? undefined : "selected"}>
        <header class={children ? undefined : "empty"}>
          <Field>
            <button type="button" class="quiet section-toggle" aria-expanded={isOpen} onClick={toggle}>
              <Chevron size={14} aria-hidden />
              {tint && <span class="dot" />}
              {title}
            </button>
            <span class="spacer note clipped">{note}</span>
            {actions}
          </Field>
        </header>
        {isOpen && <div class="section-body">{children}</div>}
      </div>
    </section>
  );
}
