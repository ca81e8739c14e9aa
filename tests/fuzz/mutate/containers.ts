import { deflateSync, inflateSync } from "node:zlib";
import { unzipSync, zipSync } from "fflate";
import { crc32 } from "../../../src/base/crc32.js";
import type { Mutation } from "../dice.js";
import { mutateBytes, mutateList } from "./bytes.js";
import { mutateJson } from "./json.js";

interface Chunk {
  type: string;
  body: Buffer;
}

/** How a file is taken apart, and put together again with true lengths and checksums. */
interface Container {
  split(file: Buffer): Chunk[];
  join(chunks: Chunk[], original: Buffer): Buffer;
  mutationFor?(type: string): Mutation;
}

const latin = (text: string) => Buffer.from(text, "latin1");
const little = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const big = (value: number) => little(value).reverse();

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

/** Changes what a zlib stream at the end of the chunk holds, or else the chunk's own bytes. */
const mutatePacked: Mutation = (body, donor, dice) => {
  const start = body.findIndex((byte, at) => byte === 0x78 && (0x7800 + body[at + 1]) % 31 === 0);
  const inside = start >= 0 && dice.chance(0.5) && attempt(() => inflateSync(body.subarray(start)));
  return inside
    ? Buffer.concat([body.subarray(0, start), deflateSync(mutateBytes(inside, inside, dice))])
    : mutateBytes(body, donor, dice);
};

function mutationOf({ split, join, mutationFor = () => mutatePacked }: Container): Mutation {
  return (file, donor, dice) => {
    const chunks = attempt(() => split(file)) ?? [];
    const donors = attempt(() => split(donor)) ?? [];
    if (chunks.length === 0 || dice.chance(0.2)) {
      return mutateBytes(file, donor, dice);
    }
    if (dice.chance(0.2)) {
      return join(mutateList(chunks, donors, dice), file);
    }
    const type = dice.pick([...new Set(chunks.map((chunk) => chunk.type))]);
    const chunk = dice.pick(chunks.filter((other) => other.type === type));
    const relative = dice.pick(donors.filter((other) => other.type === type)) ?? chunk;
    chunk.body = mutationFor(type)(chunk.body, relative.body, dice);
    return join(chunks, file);
  };
}

/** `read` gives the chunk at an offset, and where the next one starts. */
function walk(file: Buffer, start: number, read: (at: number) => [string, Buffer, number]): Chunk[] {
  const chunks = [];
  for (let at = start; at < file.length; ) {
    const [type, body, next] = read(at);
    chunks.push({ type, body });
    at = Math.max(next, at + 1);
  }
  return chunks;
}

export const mutatePng = mutationOf({
  split: (file) =>
    walk(file, 8, (at) => {
      const end = at + 8 + file.readUInt32BE(at);
      return [file.toString("latin1", at + 4, at + 8), file.subarray(at + 8, end), end + 4];
    }),
  join(chunks, original) {
    const parts = chunks.flatMap(({ type, body }) => {
      const typed = Buffer.concat([latin(type), body]);
      return [big(body.length), typed, big(crc32(typed))];
    });
    return Buffer.concat([original.subarray(0, 8), ...parts]);
  },
});

export const mutateWebp = mutationOf({
  split: (file) =>
    walk(file, 12, (at) => {
      const end = at + 8 + file.readUInt32LE(at + 4);
      return [file.toString("latin1", at, at + 4), file.subarray(at + 8, end), end + (end % 2)];
    }),
  join(chunks) {
    const content = Buffer.concat(
      chunks.flatMap(({ type, body }) => [
        latin(type),
        little(body.length),
        body,
        Buffer.alloc(body.length % 2),
      ]),
    );
    return Buffer.concat([latin("RIFF"), little(content.length + 4), latin("WEBP"), content]);
  },
});

const mutateGlb = mutationOf({
  split: (file) =>
    walk(file, 12, (at) => {
      const end = at + 8 + file.readUInt32LE(at);
      return [file.toString("latin1", at + 4, at + 8), file.subarray(at + 8, end), end];
    }),
  join(chunks) {
    const content = Buffer.concat(
      chunks.flatMap(({ type, body }) => {
        const padding = Buffer.alloc(-body.length & 3, type === "JSON" ? " " : 0);
        return [little(body.length + padding.length), latin(type), body, padding];
      }),
    );
    return Buffer.concat([latin("glTF"), little(2), little(content.length + 12), content]);
  },
  mutationFor: (type) => (type === "JSON" ? mutateJson : mutateBytes),
});

export const mutateGltf: Mutation = (file, donor, dice) =>
  (file.toString("latin1", 0, 4) === "glTF" ? mutateGlb : mutateJson)(file, donor, dice);

const ASEPRITE_HEADER = 128;
const ASEPRITE_FRAME = "\xfa\xf1";

/** A frame's header is taken as a chunk, since it too starts with a length and a type. */
export const mutateAseprite = mutationOf({
  split: (file) =>
    walk(file, ASEPRITE_HEADER, (at) => {
      const type = file.toString("latin1", at + 4, at + 6);
      const end = at + (type === ASEPRITE_FRAME ? 16 : file.readUInt32LE(at));
      return [type, file.subarray(at + 6, end), end];
    }),
  join(chunks, original) {
    const frames: Buffer[] = [];
    let content: Buffer[] = [];
    for (const { type, body } of chunks.toReversed()) {
      const bytes = Buffer.concat([little(body.length + 6), latin(type), body]);
      if (type !== ASEPRITE_FRAME) {
        content.unshift(bytes);
        continue;
      }
      const frame = Buffer.concat([Buffer.concat([bytes], 16), ...content]);
      frame.writeUInt32LE(frame.length);
      frame.writeUInt16LE(content.length, 6);
      frame.writeUInt32LE(content.length, 12);
      frames.unshift(frame);
      content = [];
    }
    const file = Buffer.concat([original.subarray(0, ASEPRITE_HEADER), ...frames]);
    file.writeUInt32LE(file.length);
    file.writeUInt16LE(frames.length, 6);
    return file;
  },
});

const mutateEntries = mutationOf({
  split: (file) =>
    Object.entries(unzipSync(file, { filter: ({ originalSize }) => originalSize < 1e6 })).map(
      ([type, bytes]) => ({ type, body: Buffer.from(bytes) }),
    ),
  join: (chunks) =>
    Buffer.from(
      zipSync(Object.fromEntries(chunks.map(({ type, body }) => [type, body])), { mtime: "2001-01-02" }),
    ),
  mutationFor: (name) => (name.endsWith(".json") ? mutateJson : mutateBytes),
});

/** A zip is read from its end, so that is where half of the changes go. */
export const mutateZip: Mutation = (file, donor, dice) => {
  if (dice.chance(0.5)) {
    return mutateEntries(file, donor, dice);
  }
  const directory = Math.max(0, file.indexOf("PK\x01\x02"));
  return Buffer.concat([file.subarray(0, directory), mutateBytes(file.subarray(directory), donor, dice)]);
};
