import type { JSX } from "preact";
import { useContext } from "preact/hooks";
import { Dialog } from "../ui/dialog.js";
import { ShortcutsContext } from "../ui/shortcuts.js";

export function HelpDialog({ onClose }: { onClose(): void }): JSX.Element {
  const shortcuts = useContext(ShortcutsContext)?.groups.value.flatMap((group) => group.current) ?? [];
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl class="shortcut-list">
        {shortcuts.map(({ keys, label }) => (
          <div key={keys}>
            <dt>{label}</dt>
            <dd>
              {keys.split(" or ").map((key) => (
                <kbd key={key}>{key.replace("Arrow", "")}</kbd>
              ))}
            </dd>
          </div>
        ))}
      </dl>
    </Dialog>
  );
}
