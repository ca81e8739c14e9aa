// Easings from their usual definitions. They share no code with the engine.

const CSS_CURVES = {
  ease: "cubic-bezier(0.25, 0.1, 0.25, 1)",
  "ease-in": "cubic-bezier(0.42, 0, 1, 1)",
  "ease-out": "cubic-bezier(0, 0, 0.58, 1)",
  "ease-in-out": "cubic-bezier(0.42, 0, 0.58, 1)",
  "step-start": "steps(1, start)",
  "step-end": "steps(1, end)",
};

function bezier(x1, y1, x2, y2, x) {
  const at = (first, second, t) => 3 * (1 - t) ** 2 * t * first + 3 * (1 - t) * t ** 2 * second + t ** 3;
  let [low, high] = [0, 1];
  for (let round = 0; round < 60; round++) {
    const middle = (low + high) / 2;
    [low, high] = at(x1, x2, middle) < x ? [middle, high] : [low, middle];
  }
  return at(y1, y2, low);
}

function steps(count, position, x) {
  const jumps = count + ({ "jump-none": -1, "jump-both": 1 }[position] ?? 0);
  const early = ["start", "jump-start", "jump-both"].includes(position) ? 1 : 0;
  return Math.min(Math.floor(x * count + 1e-9) + early, jumps) / jumps;
}

/** Four parabolas of one curvature, each given by where it ends, its peak's time and its peak's value. */
function bounceOut(x) {
  const arcs = [
    [4 / 11, 0, 0],
    [8 / 11, 6 / 11, 3 / 4],
    [10 / 11, 9 / 11, 15 / 16],
    [Infinity, 21 / 22, 63 / 64],
  ];
  const [, peak, value] = arcs.find(([end]) => x < end);
  return (121 / 16) * (x - peak) ** 2 + value;
}

function easeIn(family, x, isHalf) {
  if (family === "back") {
    const pull = 1.70158 * (isHalf ? 1.525 : 1);
    return (pull + 1) * x ** 3 - pull * x ** 2;
  }
  if (family === "bounce") {
    return 1 - bounceOut(1 - x);
  }
  const period = isHalf ? 0.45 : 0.3;
  return x === 0 ? 0 : -(2 ** (10 * (x - 1))) * Math.sin(((x - 1 - period / 4) * 2 * Math.PI) / period);
}

export function ease(name, x) {
  const [kind, ...parameters] = (CSS_CURVES[name] ?? name).split(/[(,)] */);
  if (kind === "linear") {
    return x;
  }
  if (kind === "cubic-bezier") {
    return bezier(...parameters.slice(0, 4).map(Number), x);
  }
  if (kind === "steps") {
    return steps(Number(parameters[0]), parameters[1], x);
  }
  const [family] = name.split("-");
  if (name.endsWith("-in-out")) {
    return x < 0.5 ? easeIn(family, 2 * x, true) / 2 : 1 - easeIn(family, 2 - 2 * x, true) / 2;
  }
  return name.endsWith("-in") ? easeIn(family, x) : 1 - easeIn(family, 1 - x);
}
