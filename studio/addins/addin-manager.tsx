import "./addins.css";
import type { AddinStatus } from "celwork/addin";
import type { JSX } from "preact";
import { useStudio } from "../state/context.js";
import { Dialog } from "../ui/dialog.js";

const STATES: Readonly<Record<AddinStatus["state"], string>> = {
  waiting: "Loads when it is needed",
  connecting: "Connecting…",
  connected: "Connected",
  off: "Disconnected",
  failed: "Failed",
};

export function AddinManager({ onClose }: { onClose(): void }): JSX.Element {
  const { addins, files } = useStudio();
  const list = addins.list.value;
  return (
    <Dialog title="Add-ins" onClose={onClose}>
      <p class="addin-note muted">
        {list.length === 0
          ? "There are none."
          : "Connecting and disconnecting last until the page is reloaded."}{" "}
        To add one, run <kbd>celwork addin add FOLDER</kbd> and then <kbd>celwork studio</kbd>
        {files.server && " again"}.
      </p>
      <ul class="item-list">
        {list.map((status) => (
          <AddinRow key={status.id} {...status} />
        ))}
      </ul>
    </Dialog>
  );
}

function AddinRow({ id, manifest, state, error }: AddinStatus): JSX.Element {
  const studio = useStudio();
  const { set, disabled } = studio.addins;
  const { server } = studio.files;
  const isDisabled = disabled.value.includes(id);
  const isOn = state !== "off" && state !== "failed";
  // A failure to connect shows in the row.
  const toggle = (): Promise<void> => (isOn ? set.disconnect(id) : set.connect(id).catch(() => undefined));
  const switchForGood = async (): Promise<void> => {
    await server?.switchAddin(id, isDisabled);
    disabled.value = isDisabled ? disabled.peek().filter((other) => other !== id) : [...disabled.peek(), id];
    if (isOn !== isDisabled) {
      await toggle();
    }
  };
  return (
    <li aria-label={manifest?.name ?? id}>
      <div>
        <h3>
          {manifest?.name ?? id}{" "}
          <span class="addin-state" data-state={state}>
            {STATES[state]}
          </span>
        </h3>
        <p class="muted">{manifest?.description || id}</p>
        {error && (
          <p class="error" role="alert">
            {error.message}
          </p>
        )}
      </div>
      <button type="button" class="addin-switch" onClick={() => studio.attempt(toggle)}>
        {isOn ? "Disconnect" : "Connect"}
      </button>
      {server && (
        <button
          type="button"
          title="For every later run, and for the command line"
          onClick={() => studio.attempt(switchForGood)}
        >
          {isDisabled ? "Turn on for good" : "Turn off for good"}
        </button>
      )}
    </li>
  );
}
