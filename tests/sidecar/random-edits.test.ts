// An artist edits at random, while a model that gives each frame an identity says where each addition belongs.
import { updateSidecar } from "celwork/node";
import fc from "fast-check";
import { expect, test } from "vitest";
import { framesOf, project, scratchFolder } from "./support.js";

const index = fc.nat(40);
const edit = (...kinds) => fc.record({ kind: fc.constantFrom(...kinds), tag: index, at: index, to: index });
const sessions = (...kinds) =>
  fc.record({
    lengths: fc.array(fc.integer({ min: 2, max: 7 }), { minLength: 1, maxLength: 3 }),
    saves: fc.array(
      fc.record({ edits: fc.array(edit(...kinds), { minLength: 1, maxLength: 4 }), runsTool: fc.boolean() }),
      {
        minLength: 1,
        maxLength: 4,
      },
    ),
  });

/** Gives every first frame its identity as user data, and calls `check` after each save. */
async function play(folder, { lengths, saves }, check) {
  let count = 0;
  const fresh = () => ({ id: ++count, pose: count });
  const tags = lengths.map((length, tag) => ({ name: `tag${tag}`, frames: Array.from({ length }, fresh) }));
  const marked = count;
  const art = () => Object.fromEntries(tags.map(({ name, frames }) => [name, frames]));
  const clips = tags.map(({ name, frames }) => [
    name,
    { frames: { ...frames.map(({ id }) => ({ userData: id })) } },
  ]);
  const hero = project(art(), { clips: Object.fromEntries(clips) }, folder);
  await hero.update();

  for (const { edits, runsTool } of saves) {
    for (const { kind, tag, at, to } of edits) {
      const chosen = tags[tag % tags.length];
      const { frames } = chosen;
      const [from, place] = [at % frames.length, to % (frames.length + 1)];
      const apply = {
        insert: () => frames.splice(place, 0, fresh()),
        copy: () => frames.splice(from + 1, 0, { ...frames[from], id: ++count }),
        remove: () => frames.length > 1 && frames.splice(from, 1),
        move: () => frames.splice(place, 0, ...frames.splice(from, 1)),
        retouch: () => frames.splice(from, 1, { ...frames[from], touch: ++count }),
        repaint: () => frames.splice(from, 1, { id: frames[from].id, pose: ++count }),
        retime: () => frames.splice(from, 1, { ...frames[from], duration: 20 + to }),
        rename: () => Object.assign(chosen, { name: `tag${++count}` }),
        moveTag: () => tags.splice(to % tags.length, 0, ...tags.splice(tag % tags.length, 1)),
        addTag: () => tags.splice(to % tags.length, 0, { name: `tag${++count}`, frames: [fresh(), fresh()] }),
      };
      apply[kind]();
    }
    hero.draw(art());
    const data = await hero.load();
    const rows = tags.flatMap(({ name, frames }) =>
      framesOf(data, name).map(({ userData }, at) => ({
        found: userData,
        due: frames[at].id <= marked ? frames[at].id : undefined,
      })),
    );
    check(rows, data.warnings, marked);
    if (runsTool) {
      await updateSidecar(data);
      const again = await hero.load();
      expect(again.toJSON()).toEqual(data.toJSON());
      expect((await updateSidecar(again)).isChanged).toBe(false);
      expect(hero.text().match(/"userData"/g)).toHaveLength(marked);
    }
  }
}

const isExact = (rows) => expect(rows.map(({ found }) => found)).toEqual(rows.map(({ due }) => due));

test.each([
  [
    "insertions, moves, retouches and new times",
    ["insert", "move", "retouch", "retime", "moveTag", "addTag"],
  ],
  ["deletions, moves and retouches", ["remove", "move", "retouch", "moveTag"]],
  ["insertions, moves and renames", ["insert", "move", "rename", "moveTag", "addTag"]],
  ["copies and insertions", ["copy", "insert", "moveTag"]],
])("each addition is on its own frame and no other, after %s", { timeout: 600_000 }, async (_, kinds) => {
  const folder = scratchFolder();
  await fc.assert(fc.asyncProperty(sessions(...kinds), (session) => play(folder, session, isExact)));
});

// A frame that is deleted where another is added cannot be told from one that is painted anew, so not all can be right.
test("after any edits, each addition is on one frame, or is reported", { timeout: 600_000 }, async () => {
  const folder = scratchFolder();
  const kinds = [
    "insert",
    "copy",
    "remove",
    "move",
    "retouch",
    "repaint",
    "retime",
    "rename",
    "moveTag",
    "addTag",
  ];
  await fc.assert(
    fc.asyncProperty(sessions(...kinds), (session) =>
      play(folder, session, (rows, warnings, marked) => {
        const found = rows.flatMap((row) => row.found ?? []);
        expect(new Set(found).size).toBe(found.length);
        const lost = warnings.filter((warning) => warning.includes("no longer has")).length;
        if (warnings.some((warning) => warning.includes("is not applied"))) {
          expect(found.length + lost).toBeLessThan(marked);
        } else {
          expect(found.length + lost).toBe(marked);
        }
      }),
    ),
  );
});
