// Makes the JSON Schema of `NAME.bake.json` from the validator, so that the two cannot drift apart.
import { type JsonSchema, toJsonSchema } from "@valibot/to-json-schema";
import { OPTIONAL_FIELDS, settingsSchema } from "../src/bake/settings/schema.js";
import { tidy } from "./json-schema.js";

const DESCRIPTIONS: Readonly<Record<string, string>> = {
  $schema: "The path of this schema, for an editor",
  celwork: "Marks the file as bake settings",
  version: "Of this format",
  model: "A 3D model. Like every path here, it starts from this file's folder",
  ...Object.fromEntries(Object.entries(OPTIONAL_FIELDS).map(([key, [, description]]) => [key, description])),
};

export function makeBakeSchema(): object {
  const options = { target: "draft-07", typeMode: "input" } as const;
  const { $schema, $defs, ...root } = toJsonSchema(settingsSchema, { ...options, ignoreActions: ["check"] });
  const { properties = {}, ...rest }: JsonSchema = tidy(root, $defs as Record<string, JsonSchema>);
  const described = Object.entries(properties).map(([key, schema]) => [
    key,
    { description: DESCRIPTIONS[key], ...(schema as JsonSchema) },
  ]);
  return { $schema, title: "Celwork bake settings", ...rest, properties: Object.fromEntries(described) };
}
