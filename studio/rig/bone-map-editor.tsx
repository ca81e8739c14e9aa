import { RotateCcw } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { reasonOf } from "../state/errors.js";
import { capitalised } from "../state/words.js";
import { ChoiceInput } from "../ui/fields/choice-input.js";
import { Field } from "../ui/fields/field.js";
import { TextInput } from "../ui/fields/text-input.js";
import { IconButton } from "../ui/icon-button.js";
import { boneChoices, boneName } from "./bones.js";
import { BoneMapping, changeClipFile, setPrefix } from "./clip-files.js";
import { ROLE_GROUPS, wordsOf } from "./humanoid-roles.js";
import { type ClipFile, clipFileOf } from "./mentions.js";
import { fitSettings } from "./misfits.js";
import { fileNameIn } from "./paths.js";
import type { RigSession } from "./rig-session.js";

/** The clip file whose bone map is open, unless Undo or a missing file has taken it away. */
export function openMapping(session: RigSession): { index: number; entry: ClipFile } | undefined {
  const { settings, assets } = session.document;
  const index = session.mapped.value ?? -1;
  const entry = settings.value.clipFiles?.[index];
  return entry && assets.value.get(clipFileOf(entry).file)?.rig
    ? { index, entry: clipFileOf(entry) }
    : undefined;
}

interface BoneMapEditorProps {
  readonly session: RigSession;
  readonly index: number;
  readonly entry: ClipFile;
}

/** It takes the place of the model's pane, so that a clip plays on while its bones are corrected. */
export function BoneMapEditor({ session, index, entry }: BoneMapEditorProps): JSX.Element {
  const { document, fitted } = session;
  const [target, assets, settings] = [fitted.bare.value, document.assets.value, document.settings.value];
  const mapping = useMemo(() => {
    const [fitting = ""] =
      fitSettings({ ...settings, clipFiles: [entry] }, target, assets).settings.clipFiles ?? [];
    return new BoneMapping(assets.get(entry.file)?.rig ?? target, target, entry.map, clipFileOf(fitting).map);
  }, [target, assets, settings, index]);
  const { source, match } = mapping;
  const choices = { source: boneChoices(source), target: boneChoices(target) };
  const { refusal } = fitted.clipped.value.added[index];
  const setMap = (map: ClipFile["map"]): void => {
    document.edit("change bone map", changeClipFile(index, { map }));
    const { names } = fitted.clipped.peek().added[index];
    if (names.length > 0 && !names.includes(session.clip.peek() ?? "")) {
      session.show(names[0]);
      session.clock.play();
    }
  };
  const close = (): void => {
    session.mapped.value = undefined;
  };

  const roleInput = (side: "source" | "target", role: string): JSX.Element => {
    const isCorrected = mapping.isCorrected(side, role);
    const isNeeded = refusal !== undefined && match[side].missing.includes(role);
    const bone = match[side].roles[role];
    const set = (chosen?: number): void => setMap(mapping.withRole(side, role, chosen));
    return (
      <span data-state={isNeeded ? "needed" : isCorrected ? "corrected" : undefined}>
        <ChoiceInput
          label={`${capitalised(wordsOf(role))} in the ${side === "source" ? "clip file" : "model"}`}
          value={bone}
          choices={choices[side]}
          placeholder={
            isCorrected ? "Back to the guess" : bone !== undefined ? undefined : isNeeded ? "Needed" : "None"
          }
          onChange={set}
          onClear={set}
        />
      </span>
    );
  };
  /** The bone of a row lights up in the viewport. */
  const row = (label: string, bone: number | undefined, inputs: ComponentChildren): JSX.Element => (
    <div key={label} onPointerEnter={() => session.select(bone)} onFocusIn={() => session.select(bone)}>
      <Field label={label} hint={label}>
        {inputs}
      </Field>
    </div>
  );
  const pairRow = (from: number): JSX.Element => {
    const to = match.pairs.get(from);
    const isCorrected = mapping.isPaired(from);
    const set = (chosen?: number): void => setMap(mapping.withPair(from, chosen));
    const input = (
      <span data-state={isCorrected ? "corrected" : undefined}>
        <ChoiceInput
          value={to}
          choices={choices.target}
          placeholder={isCorrected ? "Back to the guess" : to === undefined ? "None" : undefined}
          onChange={set}
          onClear={set}
        />
      </span>
    );
    return row(boneName(source, from), to, input);
  };
  const isHumanoid = match.source.missing.length === 0 && match.target.missing.length === 0;
  const withRole = new Set(isHumanoid ? Object.values(match.source.roles) : []);
  const needed = [...match.source.missing, ...match.target.missing];
  return (
    <section class="bone-map" aria-label="Bone map">
      <div class="bar">
        <h2>Bone map</h2>
        <span class="clipped">{fileNameIn(entry.file)}</span>
        <span class="spacer" />
        <IconButton
          icon={RotateCcw}
          label="Back to the guessed map"
          disabled={!entry.map}
          onClick={() => setMap(undefined)}
        />
        <button type="button" onClick={close}>
          Done
        </button>
      </div>
      <div class="bone-map-rows">
        {refusal === undefined ? (
          <p class="muted">These bones were guessed. Correct any that are wrong while a clip plays.</p>
        ) : (
          <p class="error" role="alert">
            {mapping.error === undefined && needed.length > 0
              ? "The clips do not fit yet. Choose the bones that are marked, or for a creature that is no humanoid, pair its bones under Other bones."
              : `The clips do not fit yet: ${mapping.error === undefined ? refusal : reasonOf(mapping.error)}.`}
          </p>
        )}
        <Field label="Clip prefix" hint="Goes before the name of each clip from this file">
          <TextInput
            value={entry.prefix}
            placeholder="none"
            onChange={(prefix) => document.edit("change clip prefix", setPrefix(fitted, index, prefix))}
          />
        </Field>
        <div class="bone-map-columns heading" aria-hidden>
          <span>In the clip file</span>
          <span>In the model</span>
        </div>
        {Object.entries(ROLE_GROUPS).map(([title, roles]) => (
          <Group key={title} title={title} startsOpen={!["Fingers", "Face"].includes(title)}>
            {() =>
              roles.map((role) =>
                row(capitalised(wordsOf(role)), match.target.roles[role], [
                  roleInput("source", role),
                  roleInput("target", role),
                ]),
              )
            }
          </Group>
        ))}
        <Group title="Other bones" startsOpen={false}>
          {() => [...source.bones.keys()].filter((bone) => !withRole.has(bone)).map(pairRow)}
        </Group>
      </div>
    </section>
  );
}

interface GroupProps {
  readonly title: string;
  readonly startsOpen: boolean;
  /** Called only while it is open, since each row lists every bone. */
  children(): ComponentChildren;
}

function Group({ title, startsOpen, children }: GroupProps): JSX.Element {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {isOpen && children()}
    </details>
  );
}
