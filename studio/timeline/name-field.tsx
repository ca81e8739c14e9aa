import type { JSX, TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface NameFieldProps {
  readonly label: string;
  readonly name: string;
  /** Called only for a name that differs. */
  onRename(name: string): void;
  onClose(): void;
}

/** Renames something where it stands. Enter or leaving keeps the name, and Escape does not. */
export function NameField({ label, name, onRename, onClose }: NameFieldProps): JSX.Element {
  const element = useRef<HTMLInputElement>(null);
  const isOver = useRef(false);
  useLayoutEffect(() => {
    element.current?.focus();
    element.current?.select();
  }, []);
  const finish = (typed: string): void => {
    if (!isOver.current) {
      isOver.current = true;
      onClose();
      if (typed !== name) {
        onRename(typed);
      }
    }
  };
  const onKeyDown = (event: TargetedKeyboardEvent<HTMLInputElement>): void => {
    const input = event.currentTarget;
    if ((event.key === "Enter" || event.key === "Escape") && !event.isComposing) {
      event.preventDefault();
      finish(event.key === "Enter" ? input.value.trim() : name);
      input.closest<HTMLElement>("[tabindex='0']")?.focus();
    }
  };
  return (
    <input
      ref={element}
      class="name-field"
      aria-label={label}
      defaultValue={name}
      spellcheck={false}
      onKeyDown={onKeyDown}
      onBlur={(event) => finish(event.currentTarget.value.trim())}
      onPointerDown={(event) => event.stopPropagation()}
    />
  );
}
