import { expect, test } from "vitest";
import { dataOf, frames, layerData } from "../support/data.js";

const layerOf = (data) => data.clips.get(0).layers.get(0);

test.each([
  ["fade", "51,255,1,500,0", { values: [0.2, 1], duration: 500 }],
  ["fade", " 0 , 255 , 2 , 500 ", { values: [1, 0], duration: 500 }],
  ["fade", "0,255,3,500", { values: [0, 1], duration: 250, direction: "alternate" }],
  ["fade", '"0,255,51,500"', { values: [0.2] }],
  ["cells", "16,8,0,800", { width: 16, height: 8, duration: 800 }],
  ["cells", "16,8,001,800,0", { width: 16, height: 8, along: "columns", duration: 800 }],
  ["cells", "16,8,10,800", { width: 16, height: 8, duration: 800, direction: "reverse" }],
  ["cells", "16,8,110,800", { width: 16, height: 8, duration: 400, direction: "alternate-reverse" }],
  [
    "path",
    "2,0,1,900,<0,0,0>,<-5, 7.5, 100>",
    {
      points: [
        [0, 0],
        [-5, 7.5, 100],
      ],
      duration: 900,
    },
  ],
  [
    "path",
    "2, 1, 2, 900, <0,0,0>, <1,1,0>, 0",
    {
      points: [
        [0, 0],
        [1, 1],
      ],
      jump: true,
      duration: 450,
      direction: "alternate",
    },
  ],
  ["rotate", "0,360,2,1000,8,4,0", { values: [360, 0], center: [8, 4], duration: 1000 }],
  ["rotate", "0,360,45,1000,0,0", { values: [45] }],
  [
    "scale",
    "50,200,100,300,1,1000,2,2",
    {
      values: [
        [0.5, 1],
        [2, 3],
      ],
      center: [2, 2],
      duration: 1000,
    },
  ],
  ["scale", "1,400,1,400,250,1000,0,0,0", { values: [2.5] }],
])("%s %j means the same in a file and in a setter", (channel, text, long) => {
  const edited = layerOf(layerData({}));
  edited.channel(channel).set(text);
  expect(edited.get(channel)).toStrictEqual(long);
  expect(layerOf(layerData({ [channel]: text })).get(channel)).toStrictEqual(long);
});

test.each([
  ["5,6,0,0,0,0", { origin: [5, 6], blend: "copy", keyed: false, onStop: "freeze" }],
  [
    "0,0,1,1,300,20",
    { origin: [0, 0], blend: "copy", keyed: true, delay: 20, duration: 300, onStop: "hide" },
  ],
  ["0,0,2,9,0,0", { origin: [0, 0], blend: "normal", keyed: false, onStop: "hide" }],
  ["0,0,3,0,0,0", { origin: [0, 0], blend: "normal", keyed: true, onStop: "freeze" }],
  ["0,0,4,0,0,0", { origin: [0, 0], blend: "add", onStop: "freeze" }],
])("base %j sets all of its fields", (base, long) => {
  const edited = layerOf(layerData({ keyed: true, delay: 1, duration: 2 }));
  edited.set("base", base);
  const expected = { ...long, frames: [{ image: "sheet" }] };
  expect(edited.toJSON()).toStrictEqual(expected);
  expect(layerOf(layerData({ base })).toJSON()).toStrictEqual(expected);
});

test("updates and stops set the switches of the channels that a layer has", () => {
  const layer = {
    frames: frames(2),
    fade: "0,255,3,100",
    rotate: { values: [0, 9], duration: 5, repeat: 4, enabled: false },
  };
  const flags = { updates: "0,1,1,1,1,1", stops: "1,1,1,0,0,0" };
  const edited = layerOf(layerData(layer));
  edited.update(flags);
  expect(edited.toJSON()).toStrictEqual({
    frames: frames(2),
    playlist: { repeat: 1, enabled: false },
    fade: { values: [0, 1], duration: 50, repeat: 2, direction: "alternate" },
    rotate: { values: [0, 9], duration: 5 },
  });
  expect(JSON.stringify(layerOf(layerData({ ...layer, ...flags })))).toBe(JSON.stringify(edited));
});

test("a frame's string names its image, which may hold commas", () => {
  const images = { sheet: "sheet.png", "a,b": "sheet.png" };
  const listed = ["0,0,40,0,sheet", "1,-2,50,1, a,b ,8,0,16,32"];
  const layer = layerOf(dataOf({ images, clips: [{ name: "a", layers: [{ frames: listed }] }] }));
  expect(layer.get("frames")).toStrictEqual([
    { image: "sheet", duration: 40 },
    { image: "a,b", rect: [8, 0, 16, 32], offset: [1, -2], duration: 50, blend: "copy", keyed: true },
  ]);
  layer.frames.get(1).set("userData", 3);
  layer.frames.get(1).update(listed[0]);
  expect(layer.frames.get(1).toJSON()).toStrictEqual({ image: "sheet", duration: 40, userData: 3 });
});

test("a file may hold any part as JSON text", () => {
  const layer = JSON.stringify({ frames: '[{ "image": "sheet" }]', scale: '{ "values": ["[2, 3]"] }' });
  const data = dataOf({ size: "[9, 9]", clips: [JSON.stringify({ name: "a", layers: [layer] })] });
  expect([data.size, layerOf(data).toJSON()]).toEqual([
    [9, 9],
    { frames: [{ image: "sheet" }], scale: { values: [[2, 3]] } },
  ]);
});

test.each([
  ["fade", "0,255,1", "it has 3 values, not 4"],
  ["fade", "", "it has 1 value, not 4"],
  ["fade", "251,255,1,100", "min must be from 0 to 250, not 251"],
  ["fade", "0,9,1,100", "max must be from 10 to 255"],
  ["fade", "0,255,5,100", "way must be 1, 2, 3, or a constant above 7, not 5"],
  ["fade", "0,255,300,100", "way must be from 8 to 255"],
  ["fade", "0,255,1,1", "ms must be above 1"],
  ["fade", "0,255,1,100,7", "reserved"],
  ["fade", "0,full,1,100", 'max must be a number, not "full"'],
  ["cells", "8,8,2,100", "ABC must be three digits"],
  ["rotate", "356,360,1,100,0,0", "min must be from 0 to 355"],
  ["scale", "0,100,1,100,1,100,0,0", "minX must be from 1 to 40000"],
  ["path", "3,0,1,100,<0,0,0>,<1,1,0>", "count is 3, but it lists 2 points"],
  ["path", "1,0,1,100,<0,0,0>", "count must be 2 or more"],
  ["path", "2,0,3,100,<0,0,0>,<1,1,0>", "way must be one of 1, 2"],
  ["path", "2,0,1,100,<0,0,0>,<1,1,0", "point 2 must be written as"],
  ["path", "2,0,1,100,<0,0>,<1,1,0>", "it has 2 values, not 3"],
  ["base", "0,0,5,0,0,0", "code must be one of 0, 1, 2, 3, 4"],
  ["stops", "1,0,2,0,0,0", "cells must be 0 or 1"],
  ["updates", "1,1", "it has 2 values, not 6"],
])("%s %j is refused: %s", (field, text, reason) => {
  const fault = expect.objectContaining({
    code: "invalid-data",
    place: `clips[0].layers[0].${field}`,
    message: expect.stringContaining(reason),
  });
  expect(() => layerData({ [field]: text })).toThrow(fault);
  expect(() => layerOf(layerData({})).set(field, text)).toThrow(fault);
});

test.each(["0,0,100,0", "0,0,100,0,sheet,1,2", "0,0,0,0,sheet", "sheet"])(
  "the frame %j is refused",
  (text) => {
    expect(() => layerData({ frames: [text] })).toThrow(/frames\[0\]: .* is not a valid "x,y,ms,code,image/);
  },
);
