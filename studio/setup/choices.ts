// The values that some fields of a skeleton take, with their names for the user. The default comes first.

export function choicesOf(labels: Readonly<Record<string, string>>): { value: string; label: string }[] {
  return Object.entries(labels).map(([value, label]) => ({ value, label }));
}

export const INHERITS = choicesOf({
  all: "everything",
  position: "position only",
  noRotation: "all but rotation",
  noRotationOrReflection: "all but rotation and mirroring",
  noScale: "all but scale",
  noScaleOrReflection: "all but scale and mirroring",
  angle: "angle and mirroring",
  angleNoReflection: "angle only",
});

export const BLENDS = ["normal", "add", "multiply", "screen", "copy"].map((value) => ({
  value,
  label: value,
}));

export const BENDS = [
  { value: 1, label: "clockwise" },
  { value: -1, label: "anticlockwise" },
];
