import { ArrowLeft, ArrowRight, Flame } from "lucide-preact";
import type { JSX } from "preact";
import { useStudio } from "../state/context.js";
import { useShortcuts } from "../ui/shortcuts.js";
import { askToBake } from "./bake-dialog.js";
import { Model } from "./model.js";

/** For the top bar: the way from baked sprites to their model, and back. */
export function BakeButtons(): JSX.Element | null {
  const studio = useStudio();
  const { bakeLink } = studio.files;
  const aside = bakeLink.aside.value;
  const flip = (): void => void studio.attempt(() => bakeLink.flip());
  if (aside === undefined) {
    return null;
  }
  return (
    <>
      <span class="divider" />
      {aside.isModel ? (
        <>
          <button type="button" class="quiet" title={`Back to ${aside.name}, with its set-up`} onClick={flip}>
            <ArrowLeft size={16} aria-hidden /> Model
          </button>
          <BakeAgain />
        </>
      ) : (
        <button type="button" class="quiet" title={`Back to ${aside.name}, as you left it`} onClick={flip}>
          Sprites <ArrowRight size={16} aria-hidden />
        </button>
      )}
    </>
  );
}

function BakeAgain(): JSX.Element {
  const studio = useStudio();
  const run = (): void =>
    void studio.attempt(async () => {
      await studio.files.bakeLink.flip();
      const work = studio.work.peek();
      if (work instanceof Model) askToBake(studio, work.form);
    });
  useShortcuts([{ keys: "Ctrl+B", label: "Bake again", whileTyping: true, run }]);
  return (
    <button
      type="button"
      class="quiet icon"
      aria-label="Bake again"
      title="Bake again (Ctrl+B)"
      onClick={run}
    >
      <Flame size={16} aria-hidden />
    </button>
  );
}
