import { useComputed } from "@preact/signals";
import { type AnimationData, type Clip, Player } from "celwork";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { ViewProps } from "./view-props.js";

interface ChainedClip {
  readonly name: string;
  /** Milliseconds from the first clip's start. */
  readonly end: number;
}

/** Milliseconds for which a last clip shows if it takes no time. */
const STILL_TIME = 1000;
/** How many clips are named on either side of the one that plays. */
const NAMED = 2;

/** While it shows, playing runs on into the clips that follow the selected one, and it tells which is playing. */
export function NextClips({ editor }: ViewProps): JSX.Element {
  const { clock } = editor;
  const chain = useComputed(() => chainFrom(editor.watch(), editor.clip.value));
  const playing = useComputed(() => {
    const overrun = clock.overrun.value;
    return overrun > 0 ? chain.value.findIndex(({ end }) => end > clock.span.value + overrun) : 0;
  }).value;
  const all = chain.value;
  const runsOn = all.length > 1 ? all[all.length - 1].end - all[0].end : 0;
  useLayoutEffect(() => {
    clock.runsOn.value = runsOn;
    return () => {
      clock.runsOn.value = 0;
    };
  }, [clock, runsOn]);
  const first = Math.max(playing - NAMED, 0);
  return (
    <ol class="next-clips" aria-label="Clips in turn">
      {all.slice(first, first + 2 * NAMED + 1).map(({ name }, index) => (
        <li key={name} class="clipped" aria-current={first + index === playing || undefined}>
          {name}
        </li>
      ))}
      {all.length === 1 && <li class="muted">no other clip follows</li>}
    </ol>
  );
}

/** Each clip comes once, and an endless one for one loop. A player finds them, since `next` may be an alias. */
function chainFrom(data: AnimationData, first: Clip | undefined): ChainedClip[] {
  const player = new Player(data);
  player.play(first?.name);
  player.pause();
  const chain = new Map<string, number>();
  let end = 0;
  for (let clip = first; clip !== undefined && !chain.has(clip.name); ) {
    const leadsOn = clip.get("next") !== undefined;
    const length = clip.length < Infinity ? clip.length : clip.settled + clip.period;
    end += leadsOn ? length : length || STILL_TIME;
    chain.set(clip.name, end);
    player.seek(data.tick > 0 ? Math.ceil(end / data.tick) * data.tick : end);
    clip = leadsOn ? data.clips.find({ name: player.clip }) : undefined;
  }
  player.dispose();
  return [...chain].map(([name, end]) => ({ name, end }));
}
