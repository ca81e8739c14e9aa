import { HERO } from "../../characters/actions-support.js";
import { hashOf, packedFrame, SAMPLES, SPRITE_MAP } from "../../formats/atlas-support.js";
import { seedOf } from "./seed.js";

function samples(name: string, pattern: RegExp) {
  return Object.entries(SAMPLES)
    .filter(([kind]) => pattern.test(kind))
    .map(([, text]) => seedOf(name, text));
}

export function jsonAtlasSeeds() {
  const other = Buffer.from(JSON.stringify(hashOf(["run_3"], {}, { related_multi_packs: ["hero.json"] })));
  const pinned = packedFrame({ anchor: { x: 0.5, y: 1 }, pivot: { x: 0, y: 1 }, duration: 40 });
  const meta = { scale: "2", size: { w: 64, h: 32 }, related_multi_packs: ["other.json"] };
  const multipack = hashOf(["run_1", "run_2"], { animations: { run: ["run_1", "run_3"] } }, meta);
  multipack.frames.run_2 = pinned;
  return [
    ...samples("hero.json", /^an? /),
    seedOf("hero.json", SPRITE_MAP),
    seedOf("hero.json", multipack, { "other.json": other }),
  ];
}

export const plistSeeds = () => samples("hero.plist", /Cocos/);

export function libgdxSeeds() {
  const regions = [1, 2].map((index) => `run\nindex:${index}\nbounds:${index},0,3,2\nsplit:1,1,0,0\n`);
  const pages = `page.png\nsize:64,32\npma:true\nscale:0.5\n${regions.join("")}\nb.png\nsize:64,32\nrun\nbounds:0,0,1,1\n`;
  return [...samples("hero.atlas", /libGDX/), seedOf("hero.atlas", pages)];
}

export function xmlSeeds() {
  const animate = `<?xml version="1.0" encoding="cp936"?><!DOCTYPE a [<!ENTITY b "c">]><!-- note -->
<TextureAtlas imagePath="page@2x.png" scale="2">
  <SubTexture name="hit20001" x="0" y="0" width="4" height="4" pivotX="1.5" pivotY="2"/>
  <SubTexture name="hit20002" x="4" y="0" width="4" height="4"><![CDATA[ <a> ]]></SubTexture>
  <SubTexture name="a&amp;&#x62;" x="8" y="0" width="0" height="0" frameWidth="4" frameHeight="4"/>
</TextureAtlas>`;
  const actions = [HERO, HERO.replace("</action>", "</actions>")].map((text) => seedOf("hero.xml", text));
  return [...samples("hero.xml", /Sparrow/), seedOf("hero.xml", animate), ...actions];
}

export function sceneSeeds() {
  const person =
    '<person id="a" name="A" x="10" y="20" centerX="4" centerY="8" file="hero.xml" actionid="run"/>';
  const others = '<dog id="b" x="12" y="18" heading="90" file="./hero.xml"/>\n<tree file="page.png"/>';
  const scenes = [
    person,
    `<yard>${person}\n${others}</yard>`,
    `<yard width="40" height="30">${others}</yard>`,
  ];
  return scenes.map((text) => seedOf("yard.xml", text, { "hero.xml": Buffer.from(HERO) }));
}

export function svgSeeds() {
  return [
    "M0 0 L10 10 H20 V5 Z m5,5 l1-1 2-2 h.5v-.5z",
    "M0 0 C1 9 9 9 10 0 S20 -9 20 0 c1 1 2 2 3 0 s4 4 5e0 0",
    "M1 1 Q5 5 9 0 T20 0 q1 2 3 4 t5 6",
    "M0 0 A4 8 30 0 1 9 9 a5 5 0 1010 0 A0 0 0 0 0 1 1",
  ].map((text) => seedOf("path.txt", text));
}

/** A name or a pattern to load, and then the names in its folder. */
export function nameSeeds() {
  return [
    "frames\nwalk_1.png\nwalk_2.png\nwalk_10.png\nidle 01.bmp\nThumbs.db\n.hidden\n",
    "frames/walk_%04d.png\nwalk_0001.png\nwalk_0003.png\nwalk_3.png\nrun_0001.png\n",
    "frames/*_left%%.png\nwalk_01_left%.png\nwalk_02_left%.png\n0001_fire@2x_left%.png\n",
  ].map((text) => seedOf("names.txt", text));
}
