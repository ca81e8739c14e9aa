import type { JSX } from "preact";
import type { Format } from "./formats.js";

interface FormatListProps {
  readonly formats: readonly Format[];
  readonly chosen: Format;
  onChoose(format: Format): void;
}

export function FormatList({ formats, chosen, onChoose }: FormatListProps): JSX.Element {
  return (
    <div class="format-list" role="radiogroup" aria-label="Format">
      {formats.map((format, index) => (
        <div key={format.id}>
          {format.group !== formats[index - 1]?.group && <h3 class="heading">{format.group}</h3>}
          <label class="pick-row" title={format.description}>
            <input
              type="radio"
              name="format"
              checked={format === chosen}
              autofocus={format === chosen}
              onChange={() => onChoose(format)}
            />
            <span class="clipped">{format.label}</span>
          </label>
        </div>
      ))}
    </div>
  );
}
