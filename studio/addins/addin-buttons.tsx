import "./addins.css";
import { Puzzle } from "lucide-preact";
import type { JSX } from "preact";
import { useStudio } from "../state/context.js";
import { IconButton } from "../ui/icon-button.js";
import { AddinManager } from "./addin-manager.js";
import { titleFor } from "./studio-addins.js";

export function AddinButtons(): JSX.Element {
  const studio = useStudio();
  const { addins } = studio;
  return (
    <>
      <div class="addin-buttons">
        {addins.buttons.value.map((slot) => (
          <button
            key={slot.name}
            type="button"
            class="quiet"
            title={slot.item?.description ?? `From the add-in ${slot.addin}`}
            disabled={!addins.isEnabled(slot)}
            onClick={() => studio.attempt(() => addins.press(slot))}
          >
            {slot.item?.label ?? titleFor(slot.name)}
          </button>
        ))}
      </div>
      <IconButton
        icon={Puzzle}
        label="Add-ins"
        onClick={() => studio.ask((close) => <AddinManager onClose={close} />)}
      />
    </>
  );
}
