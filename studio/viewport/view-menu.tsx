import type { Signal } from "@preact/signals";
import { SlidersHorizontal } from "lucide-preact";
import type { JSX } from "preact";
import { useId, useRef } from "preact/hooks";
import { flip } from "../state/flip.js";
import { ChoiceInput } from "../ui/fields/choice-input.js";
import { Field } from "../ui/fields/field.js";
import { NumberInput } from "../ui/fields/number-input.js";
import { SwitchInput } from "../ui/fields/switch-input.js";
import { BACKGROUNDS, USUAL_GRID, type ViewSettings } from "./view-settings.js";

const LARGEST_GRID = 4096;

/** The view's settings that are seldom changed. */
export function ViewMenu({ settings }: { readonly settings: ViewSettings }): JSX.Element {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const row = (label: string, hint: string, setting: Signal<boolean>): JSX.Element => (
    <Field label={label} hint={hint}>
      <SwitchInput value={setting.value} onChange={flip(setting)} />
    </Field>
  );
  const setGridSize = (size = USUAL_GRID): void => {
    if (size < 1 || size > LARGEST_GRID) {
      throw new Error(`must be from 1 to ${LARGEST_GRID}`);
    }
    settings.gridSize.value = size;
  };
  return (
    <>
      <button
        type="button"
        class="quiet icon"
        aria-label="View options"
        title="Snapping, overlays and background"
        popovertarget={id}
        onClick={({ currentTarget }) => {
          const { right, bottom } = currentTarget.getBoundingClientRect();
          menu.current?.style.setProperty("inset", `${bottom + 6}px ${innerWidth - right}px auto auto`);
        }}
      >
        <SlidersHorizontal size={16} aria-hidden />
      </button>
      <div ref={menu} id={id} class="view-menu" popover="auto">
        <h3 class="heading">Snap to</h3>
        {row("Whole pixels", "Keeps places on whole pixels", settings.snapsToPixels)}
        {row(
          "Guides",
          "The edges and centres of the canvas and of other layers, and the anchor",
          settings.snapsToGuides,
        )}
        {row("Grid", "Draws a grid, and snaps to it", settings.grid)}
        <Field label="Grid size">
          <NumberInput
            value={settings.gridSize.value}
            unit="px"
            min={1}
            max={LARGEST_GRID}
            onChange={setGridSize}
          />
        </Field>
        <h3 class="heading">Show</h3>
        {row("Dirty rectangles", "What each frame repaints", settings.damage)}
        {row("Bounds", "All that the clip may draw on now", settings.bounds)}
        {row("Hit test", "What is drawn under the pointer", settings.hitTest)}
        <Field label="Background" hint="What lies behind the clip here. It is not saved or exported">
          <ChoiceInput
            value={settings.background.value}
            choices={Object.keys(BACKGROUNDS)}
            onChange={(name = "Checker") => {
              settings.background.value = name;
            }}
          />
        </Field>
      </div>
    </>
  );
}
