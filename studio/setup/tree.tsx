import "./setup.css";
import { ChevronDown, ChevronRight, Eye, EyeOff } from "lucide-preact";
import type { ComponentChild, JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { clamp } from "../state/clamp.js";
import type { Editor } from "../state/editor.js";
import { extendsSelection, idOf, type Part } from "../state/selection.js";
import { drag } from "../ui/drag.js";
import { px } from "../ui/px.js";
import { stillIcon } from "../ui/still-icon.js";
import { kindOf, nameOf } from "./parts.js";
import { type Line, linesOf, visibleLines } from "./tree-lines.js";
import type { Row } from "./tree-rows.js";

/** What letting go of dragged parts would do. */
export interface Drop {
  readonly label: string;
  readonly where: "into" | "above" | "below";
  run(): void;
}

interface TreeProps {
  readonly editor: Editor;
  readonly label: string;
  readonly rows: readonly Row[];
  readonly filter?: string;
  /** Takes the place of the name of the part that was selected last. */
  field?(part: Part): ComponentChild;
  onRename?(): void;
  /** For the eye of a row that has one. */
  onShow?(part: Part): void;
  dropOn?(parts: readonly Part[], target: Part, half: "above" | "below"): Drop | undefined;
}

/** These are CSS pixels. */
const HEIGHT = 24;
const INDENT = 12;
const DEEPEST_INDENT = 132;
/** Rows beyond those in view that are still in the page. */
const MARGIN = 40;

/** Parts of a skeleton, which share the editor's selection. It is one Tab stop. */
export function Tree(props: TreeProps): JSX.Element {
  const { editor, label, rows, filter = "", field, onRename, onShow, dropOn } = props;
  const element = useRef<HTMLDivElement>(null);
  const treeId = useId();
  const [opened, setOpened] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [top, setTop] = useState(0);
  const [dragged, setDragged] = useState<{ id?: string; drop?: Drop; left: number; top: number }>();
  const all = linesOf(rows, opened);
  const lines = visibleLines(all, filter);
  // A slot's row stands for an attachment that has none, and while it is closed for its only one.
  const rowOf = (part: Part): string => {
    const held =
      part.attachment === undefined ? undefined : all.filter((line) => line.parent?.part.slot === part.slot);
    const isItself = held === undefined || held.length > 1 || lines.includes(held[0]);
    return idOf(isItself ? part : { slot: part.slot });
  };
  const selected = new Set(editor.parts.value.map(rowOf));
  const latest = rowOf(editor.selection.value);
  const current = lines.findIndex(({ id }) => id === latest);
  const open = (ids: readonly string[], isOpen: boolean): void =>
    setOpened(new Map([...opened, ...ids.map((id) => [id, isOpen] as const)]));

  useLayoutEffect(() => {
    const closed: string[] = [];
    for (let line = all.find(({ id }) => id === latest)?.parent; line; line = line.parent) {
      closed.push(...(line.isOpen ? [] : [line.id]));
    }
    if (closed.length > 0) open(closed, true);
  }, [latest]);
  useLayoutEffect(() => {
    const list = element.current;
    if (list !== null && current >= 0) {
      list.scrollTop = clamp(list.scrollTop, (current + 1) * HEIGHT - list.clientHeight, current * HEIGHT);
    }
  }, [latest, current >= 0]);

  /** From the latest part to a line, of the latter's kind alone. */
  const range = (to: number): Part[] => {
    const [first, last] = [Math.min(current, to), Math.max(current, to)];
    const parts = lines.slice(current < 0 ? to : first, last + 1).map(({ part }) => part);
    const alike = parts.filter((part) => kindOf(part) === kindOf(lines[to].part));
    return [...editor.parts.peek(), ...(to < current ? alike.reverse() : alike)];
  };
  const onPress = (event: PointerEvent, { id, part }: Line, index: number): void => {
    const list = element.current;
    if (event.button !== 0 || list === null) {
      return;
    }
    const isOnlyDrag = selected.has(id) && !extendsSelection(event);
    if (event.shiftKey) {
      editor.pick(range(index));
    } else if (!isOnlyDrag) {
      editor.pick([part], event);
    }
    let drop: Drop | undefined;
    const stop = (): void => setDragged(undefined);
    drag(event, {
      move(_across, _down, { clientX, clientY }) {
        const box = list.getBoundingClientRect();
        list.scrollTop += (clientY - clamp(clientY, box.top + HEIGHT, box.bottom - HEIGHT)) / 2;
        const place = clamp((clientY - box.top + list.scrollTop) / HEIGHT, 0, lines.length - 0.01);
        const target = clientX <= box.right ? lines[Math.floor(place)] : undefined;
        drop = target && dropOn?.(editor.parts.peek(), target.part, place % 1 < 0.5 ? "above" : "below");
        setDragged(dropOn && { id: target?.id, drop, left: clientX + 14, top: clientY + 14 });
      },
      end(hasMoved) {
        stop();
        drop?.run();
        if (!hasMoved && isOnlyDrag) editor.pick([part]);
      },
      cancel: stop,
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const line: Line | undefined = lines[current];
    const step = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -Infinity, End: Infinity }[
      event.key
    ];
    if (event.target !== element.current || lines.length === 0) {
      return;
    }
    if (step !== undefined && event.altKey) {
      const way = Math.sign(step);
      const next = (way < 0 ? lines.slice(0, current).reverse() : lines.slice(current)).find(
        ({ id }) => !selected.has(id),
      );
      const drop = line && next && dropOn?.(editor.parts.peek(), next.part, way < 0 ? "above" : "below");
      if (drop?.where !== "into") drop?.run();
    } else if (step !== undefined) {
      const to = clamp(current + step, 0, lines.length - 1);
      editor.pick(event.shiftKey ? range(to) : [lines[to].part]);
    } else if (line && event.key === "ArrowRight") {
      line.isOpen ? editor.pick([(lines[current + 1] ?? line).part]) : open([line.id], true);
    } else if (line && event.key === "ArrowLeft") {
      line.isOpen ? open([line.id], false) : editor.pick([(line.parent ?? line).part]);
    } else if (line?.isShown !== undefined && event.key === "Enter") {
      onShow?.(line.part);
    } else {
      return;
    }
    event.preventDefault();
  };

  const first = Math.max(Math.min(Math.floor(top / HEIGHT), lines.length) - MARGIN, 0);
  const row = (line: Line, offset: number): JSX.Element => {
    const { id, part, depth, note, isOpen, isShown, icon: Icon } = line;
    const [name, index] = [nameOf(part), first + offset];
    const [Chevron, EyeIcon] = [isOpen ? ChevronDown : ChevronRight, isShown ? Eye : EyeOff];
    const verb = part.attachment === undefined ? (isShown ? "Take off" : "Wear") : isShown ? "Hide" : "Show";
    const button = (title: string, className: string, run: () => void, icon: ComponentChild): JSX.Element => (
      <button
        type="button"
        class={`quiet ${className}`}
        tabIndex={-1}
        title={title}
        aria-label={title}
        onPointerDown={(event) => event.stopPropagation()}
        onDblClick={(event) => event.stopPropagation()}
        onClick={() => {
          element.current?.focus();
          run();
        }}
      >
        {icon}
      </button>
    );
    return (
      // biome-ignore lint/a11y/useFocusableInteractive: the tree has the focus, and names its active row.
      <div
        key={id}
        id={`${treeId}-${index}`}
        role="treeitem"
        aria-label={name}
        aria-level={depth + 1}
        aria-selected={selected.has(id)}
        aria-expanded={isOpen}
        data-kind={kindOf(part)}
        data-row={JSON.stringify(part)}
        data-bone={part.bone}
        data-shown={isShown}
        data-drop={dragged?.id === id ? dragged.drop?.where : undefined}
        style={px({ top: index * HEIGHT, paddingLeft: Math.min(depth * INDENT, DEEPEST_INDENT) })}
        onPointerDown={(event) => onPress(event, line, index)}
        onDblClick={onRename}
      >
        {isOpen === undefined || filter.trim() !== "" ? (
          <span class="twisty" />
        ) : (
          button(
            `${isOpen ? "Close" : "Open"} ${name}`,
            "twisty",
            () => open([id], !isOpen),
            stillIcon(Chevron, 12),
          )
        )}
        {stillIcon(Icon, 13)}
        {(id === latest && field?.(part)) || (
          <span class="clipped" title={name}>
            {name}
          </span>
        )}
        <small class="clipped">{note}</small>
        {isShown !== undefined &&
          onShow &&
          button(`${verb} ${name}`, "eye", () => onShow(part), stillIcon(EyeIcon, 13))}
      </div>
    );
  };
  return (
    <div
      ref={element}
      class="part-tree"
      role="tree"
      tabIndex={0}
      aria-label={label}
      aria-multiselectable
      aria-activedescendant={current < 0 ? undefined : `${treeId}-${current}`}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}
      onPointerDown={(event) =>
        event.target === element.current && event.offsetY > lines.length * HEIGHT && editor.pick([])
      }
    >
      <div role="none" style={px({ height: lines.length * HEIGHT })}>
        {lines.slice(first, first + 2 * MARGIN + Math.ceil(innerHeight / HEIGHT)).map(row)}
      </div>
      {lines.length === 0 && rows.length > 0 && <p class="muted">Nothing has such a name.</p>}
      {dragged?.drop && (
        <div class="drag-label" style={px({ left: dragged.left, top: dragged.top })}>
          {dragged.drop.label}
        </div>
      )}
    </div>
  );
}
