import { expect, test } from "vitest";
import { Arena } from "../../src/skeleton/arena.js";
import { Block } from "../../src/skeleton/tables/block.js";

test("tables that every frame uses come to stay, however many there are", () => {
  const arena = new Arena();
  const blocks = Array.from({ length: 60 }, () => new Block(new Int32Array(4), 2 ** 20));
  const frame = () =>
    blocks.map((block) => {
      arena.sweep();
      arena.addressOf(block);
      return block.generation;
    });
  for (let count = 0; count < 8; count++) frame();
  expect(frame()).toEqual(frame());
});
