import type { SourceFile } from "../../loader/source-file.js";
import type { Scope } from "../../model/scope.js";
import type { Atlas, AtlasPage, AtlasSprite } from "../atlas/atlas.js";
import { fieldsOf, membersOf, numberOf, optionalNumber, turnsOf } from "../atlas/values.js";

/** A DragonBones texture atlas by itself, as loose parts. */
export function readAtlas(file: SourceFile): Atlas {
  return { format: "dragonbones-atlas", pages: [readPage(file.json, file, file.scope)] };
}

/** It has the fields of Sparrow's XML. */
export function readPage(json: unknown, file: SourceFile, scope: Scope): AtlasPage {
  const { imagePath, width, height, scale, SubTexture } = fieldsOf(json);
  const regions = scope.at("SubTexture");
  return {
    file,
    image: typeof imagePath === "string" && imagePath !== "" ? imagePath : undefined,
    place: scope.at("imagePath"),
    size: [numberOf(width), numberOf(height)],
    scale: optionalNumber(scale),
    sprites: membersOf(SubTexture, regions).map(([key, region]) =>
      readRegion(fieldsOf(region), regions.at(key)),
    ),
  };
}

function readRegion(fields: Record<string, unknown>, place: Scope): AtlasSprite {
  const read = (key: string): number => optionalNumber(fields[key]) ?? 0;
  const [x, y, width, height] = ["x", "y", "width", "height"].map(read);
  const turns = turnsOf(fields.rotated);
  const isTrimmed = read("frameWidth") > 0 && read("frameHeight") > 0;
  return {
    name: typeof fields.name === "object" ? "" : String(fields.name ?? ""),
    rect: turns ? [x, y, height, width] : [x, y, width, height],
    turns,
    trim: isTrimmed ? [-read("frameX"), -read("frameY")] : undefined,
    size: isTrimmed ? [read("frameWidth"), read("frameHeight")] : undefined,
    place,
  };
}
