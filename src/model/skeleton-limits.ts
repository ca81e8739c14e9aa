/** Past these, a skeleton is refused before its tables are made. `docs/reference/limits.md` lists them. */
export const SKELETON_LIMITS = {
  /** These five are for each skeleton. */
  bones: 10_000,
  slots: 10_000,
  constraints: 10_000,
  skins: 1000,
  /** In one slot of one skin. */
  slotAttachments: 10_000,
  /** These two are for one mesh, path or box. */
  vertices: 65_535,
  triangles: 131_072,
  /** The vertices of a clipping. */
  clipping: 1024,
  /** Skeletons in `nested`, and how deep they may show one another. */
  nested: 1000,
  depth: 16,

  // The rest are for all skeletons and clips of some data together.
  attachments: 100_000,
  /** Triangles, and influences of a bone on a vertex. Those of a mesh count again for each mesh that is linked to it. */
  geometry: 4_000_000,
  /** Constraints × bones, since each constraint may move every bone. A path adds its influences to the bones. */
  updates: 4_000_000,
  /** Bones, slots and constraints. A nested skeleton counts each time that it can show, here and in the two above. */
  parts: 100_000,
  /** Names such as "slot/bone", by which the sockets or the boxes of nested skeletons are found. */
  nestedNames: 1_000_000,
  keys: 500_000,
  /** The sum of the keys' `segments`. */
  segments: 2_000_000,
  /** Deform keys × influences. */
  deforms: 16_000_000,
  /** Draw order keys × slots. */
  orders: 16_000_000,
} as const;
