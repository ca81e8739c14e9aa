import { Trash2, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { replaceFile } from "../files/model-additions.js";
import { useStudio } from "../state/context.js";
import { chooseFiles } from "../ui/choose-files.js";
import { ChoiceInput } from "../ui/fields/choice-input.js";
import { Field } from "../ui/fields/field.js";
import { IconButton } from "../ui/icon-button.js";
import { type Misfit, mend } from "./misfits.js";
import type { Model } from "./model.js";

/** What the settings name and the model lacks. It stays in the settings until the user says otherwise. */
export function ModelMisfitList({ model }: { readonly model: Model }): JSX.Element | null {
  const studio = useStudio();
  const misfits = model.fitted.misfits.value;
  const row = (misfit: Misfit): JSX.Element => {
    const { id, mention, text, uses, choices } = misfit;
    const find = async (): Promise<void> =>
      replaceFile(studio, model, String(mention.name), await chooseFiles({ multiple: true }));
    return (
      <li key={id} aria-label={text}>
        <p>
          {text} <span class="muted">Used for {uses.join(", ")}.</span>
        </p>
        <Field>
          {mention.kind === "file" ? (
            <button type="button" class="prop-button" onClick={() => studio.attempt(find)}>
              Choose the file…
            </button>
          ) : (
            <ChoiceInput<string>
              label="Use instead"
              value={undefined}
              placeholder="Use instead…"
              choices={choices}
              onChange={(name) => model.edit(`use ${name}`, mend(misfit, name))}
            />
          )}
          <IconButton
            icon={Trash2}
            label="Remove what uses it"
            onClick={() => model.edit("remove what does not fit", mend(misfit))}
          />
        </Field>
      </li>
    );
  };
  return misfits.length === 0 ? null : (
    <section class="misfits-of-model" aria-label="No longer fits">
      <div class="bar" title="These stay in the settings, and bakes in the studio leave them out">
        <TriangleAlert size={14} aria-hidden />
        <h2>No longer fits</h2>
        <span class="spacer" />
        <span class="muted">{misfits.length} kept</span>
      </div>
      <ul>{misfits.map(row)}</ul>
    </section>
  );
}
