import { Copy, Pencil, Plus, Trash2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import { clamp } from "../state/clamp.js";
import { useStudio } from "../state/context.js";
import { NameField } from "../timeline/name-field.js";
import { IconButton } from "../ui/icon-button.js";

interface RowsProps {
  readonly label: string;
  readonly names: readonly string[];
  /** -1 for none. */
  readonly selected: number;
  /** Takes the place of the selected name. */
  readonly field?: ComponentChildren;
  /** What further keys do. */
  readonly keys?: Readonly<Record<string, (() => unknown) | undefined>>;
  /** A few muted words after a name. */
  noteOf?(index: number): string | undefined;
  onSelect(index: number): void;
  onPress?(event: PointerEvent, index: number): void;
  onOpen?(index: number): void;
}

/** Names to choose from. It is one Tab stop, and the arrow keys work it. */
export function NameRows(props: RowsProps): JSX.Element {
  const { label, names, selected, field, keys, noteOf, onSelect, onPress, onOpen } = props;
  const id = useId();
  useLayoutEffect(
    () => void document.getElementById(`${id}-${selected}`)?.scrollIntoView({ block: "nearest" }),
    [selected],
  );
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = (way: number) => () =>
      names.length > 0 && onSelect(clamp(selected + way, 0, names.length - 1));
    const pressed = event.ctrlKey || event.metaKey ? `Ctrl+${event.key.toUpperCase()}` : event.key;
    const all: RowsProps["keys"] = { ArrowUp: step(-1), ArrowDown: step(1), ...keys };
    if (all[pressed] !== undefined && event.target === event.currentTarget) {
      event.preventDefault();
      all[pressed]();
    }
  };
  return (
    <div
      class="name-rows"
      role="listbox"
      tabIndex={0}
      aria-label={label}
      aria-activedescendant={selected < 0 ? undefined : `${id}-${selected}`}
      onKeyDown={onKeyDown}
    >
      {names.map((name, index) => (
        // biome-ignore lint/a11y/useFocusableInteractive: the list keeps the focus.
        // biome-ignore lint/a11y/useKeyWithClickEvents: the list has the keys.
        <div
          key={index}
          id={`${id}-${index}`}
          role="option"
          title={name}
          aria-label={name}
          aria-selected={index === selected}
          onClick={() => onSelect(index)}
          onPointerDown={(event) => onPress?.(event, index)}
          onDblClick={() => onOpen?.(index)}
        >
          {(index === selected && field) || (
            <>
              <span class="clipped">{name}</span>
              <small class="clipped">{noteOf?.(index)}</small>
            </>
          )}
        </div>
      ))}
    </div>
  );
}

interface NameListProps extends Pick<RowsProps, "label" | "names" | "selected" | "noteOf" | "onSelect"> {
  readonly noun: string;
  /** Whether the selected one can be duplicated, renamed and removed. */
  readonly isEditable: boolean;
  readonly commands: { add(): void; duplicate(): void; rename(name: string): void; remove(): void };
}

/** Those rows under a title, with the buttons that edit them. */
export function NameList({ noun, isEditable, commands, ...rows }: NameListProps): JSX.Element {
  const studio = useStudio();
  const [isRenaming, setRenaming] = useState(false);
  const add = (): unknown =>
    studio.attempt(() => {
      commands.add();
      setRenaming(true);
    });
  const [duplicate, remove] = [commands.duplicate, commands.remove].map(
    (run) => () => isEditable && studio.attempt(run),
  );
  const rename = (): void => setRenaming(isEditable);
  const field = isRenaming && isEditable && (
    <NameField
      label={`Name of the ${noun}`}
      name={rows.names[rows.selected]}
      onRename={(name) => studio.attempt(() => commands.rename(name))}
      onClose={() => setRenaming(false)}
    />
  );
  const disabled = !isEditable;
  return (
    <div class="name-list">
      <div class="bar">
        <h2 class="spacer">{rows.label}</h2>
        <IconButton icon={Plus} label={`Add ${noun}`} onClick={add} />
        <IconButton
          icon={Copy}
          label={`Duplicate ${noun}`}
          keys="Ctrl+D"
          disabled={disabled}
          onClick={duplicate}
        />
        <IconButton icon={Pencil} label={`Rename ${noun}`} keys="F2" disabled={disabled} onClick={rename} />
        <IconButton
          icon={Trash2}
          label={`Remove ${noun}`}
          keys="Delete"
          disabled={disabled}
          onClick={remove}
        />
      </div>
      <NameRows
        {...rows}
        field={field}
        keys={{ "Ctrl+D": duplicate, F2: rename, Delete: remove, Backspace: remove }}
        onOpen={rename}
      />
    </div>
  );
}
