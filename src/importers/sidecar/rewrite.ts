import { applyEdits, type Edit, type Node } from "jsonc-parser";
import type { Seen } from "../../loader/sidecar/schema.js";
import type { Sidecar } from "../../loader/sidecar/sidecar.js";
import type { Follower } from "./follow.js";

/** The sidecar's text with present names and numbers, and a present `seen`. Every other character stays as it is. */
export function rewrite(follower: Follower): string {
  const { sidecar } = follower;
  const edits: Edit[] = [...follower.edits].map(([{ offset, length }, text]) => {
    return { offset, length, content: JSON.stringify(text) };
  });
  const seen = follower.remember();
  // The user's formatter may have laid it out anew, which is no reason to write.
  if (canonical(seen) !== canonical(sidecar.spec.seen)) {
    edits.push(...editsOfSeen(sidecar, seen ?? { names: "", clips: {} }));
  }
  return applyEdits(sidecar.text, edits);
}

function canonical(seen: Seen | undefined): string {
  const clips = Object.entries(seen?.clips ?? {}).map(([name, { frames, keys, alias }]) =>
    JSON.stringify([name, frames, keys, alias]),
  );
  return clips.length > 0 ? `${seen?.names} ${clips.sort()}` : "";
}

function editsOfSeen(sidecar: Sidecar, { names, clips }: Seen): Edit[] {
  const { text, tree } = sidecar;
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? "  ";
  const line = (depth: number, content: string): string => newline + indent.repeat(depth) + content;
  const rows = Object.entries(clips).map(([name, clip]) => {
    const fields = Object.entries(clip).filter(([, value]) => value !== undefined);
    return line(
      3,
      `${JSON.stringify(name)}: { ${fields.map(([key, value]) => `"${key}": ${JSON.stringify(value)}`).join(", ")} }`,
    );
  });
  const content = `{${line(2, `"names": "${names}",`)}${line(2, '"clips": {')}${rows.join(",")}${line(2, "}")}${line(1, "}")}`;
  const node = sidecar.nodeAt(["seen"]);
  if (node !== undefined) {
    return [{ offset: node.offset, length: node.length, content }];
  }
  // The new field goes after any comment that follows the last one.
  const last = tree.children?.at(-1) as Node;
  const [start, end] = [last.offset + last.length, tree.offset + tree.length - 1];
  const tail = text.slice(start, end);
  const hasComma = tail.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, "").includes(",");
  const [kept, closing] = [tail.trimEnd(), tail.slice(tail.trimEnd().length)];
  const added = line(1, `"seen": ${content}`) + (closing.includes("\n") ? closing : newline);
  return [{ offset: start, length: tail.length, content: (hasComma ? "" : ",") + kept + added }];
}
