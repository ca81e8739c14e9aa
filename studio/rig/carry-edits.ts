import { AnimationData, type Checkpoint } from "celwork";
import { linkSource } from "celwork/formats";

/** A new bake with the user's edits of an earlier one. */
export interface Carried {
  readonly version: Checkpoint;
  /** Sentences on the edits that it lacks. */
  readonly lost: readonly string[];
}

/** They follow the clips and the frames as a sidecar's additions do, when their art changes. */
export async function carryEdits(
  earlier: Checkpoint,
  edited: Checkpoint,
  bake: AnimationData,
): Promise<Carried> {
  const before = new AnimationData();
  before.restore(earlier);
  const [from, to] =
    edited === earlier
      ? []
      : await Promise.all([before, bake].map((data) => linkSource(data, { isBaked: true })));
  if (from === undefined || to === undefined) {
    return { version: bake.checkpoint(), lost: [] };
  }
  const { source, unheld } = from.record(edited);
  const { checkpoint, misfits } = source.moveTo(to, from).source;
  const gone = misfits.filter(({ canKeep }) => !canKeep).map(({ text }) => text);
  return { version: checkpoint, lost: [...unheld.map((edit) => `It cannot take ${edit}.`), ...gone] };
}
