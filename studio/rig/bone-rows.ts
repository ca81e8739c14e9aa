import type { RigData } from "celwork/rig";

export interface BoneRow {
  readonly bone: number;
  /** 0 for a root. */
  readonly depth: number;
  readonly hasChildren: boolean;
}

/** The rows of the tree, from top to bottom. With a filter: the bones whose names hold it, as a flat list. */
export function boneRows({ bones }: RigData, folded: ReadonlySet<number>, filter: string): BoneRow[] {
  if (filter !== "") {
    return bones.flatMap(({ name }, bone) =>
      name.toLowerCase().includes(filter.toLowerCase()) ? [{ bone, depth: 0, hasChildren: false }] : [],
    );
  }
  const roots: number[] = [];
  const children = bones.map((): number[] => []);
  for (const [bone, { parent }] of bones.entries()) {
    (children[parent] ?? roots).push(bone);
  }
  const rows: BoneRow[] = [];
  const waiting = roots.reverse().map((bone) => ({ bone, depth: 0 }));
  for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
    const { bone, depth } = next;
    rows.push({ bone, depth, hasChildren: children[bone].length > 0 });
    for (const child of folded.has(bone) ? [] : children[bone].reverse()) {
      waiting.push({ bone: child, depth: depth + 1 });
    }
  }
  return rows;
}
