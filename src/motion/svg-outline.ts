import svgpath from "svgpath";
import { CelworkError } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";
import { closeOutline, flattenCubic, type Outline, type Piece, type Stop, straightPiece } from "./outline.js";

type Segment = ReturnType<typeof svgpath>["segments"][number];

const MOST_PIECES = LIMITS.steps * 10;

/** Flattens SVG path data. Each command ends at a stop; a move in the middle is a leap that takes no time. */
export function svgOutline(pathData: string, closed: boolean, tolerance: number): Outline {
  const path = svgpath(pathData);
  if (path.err || path.segments.length === 0) {
    const cause = path.err.replace(/^SvgPath: /, "") || "it is empty";
    throw new CelworkError("invalid-data", `is not SVG path data such as "M0 0 L10 0": ${cause}`, {
      place: "svg",
    });
  }
  const stops: Stop[] = [];
  let subpathStart = { x: 0, y: 0 };
  let pieceCount = 0;
  path.abs().unshort();
  path.iterate((segment, _, x, y) => {
    checkCoordinates(segment);
    if (segment[0] === "M") {
      subpathStart = { x: segment[1], y: segment[2] };
      stops.push({ ...subpathStart, dwell: 0, pieces: [] });
      return;
    }
    const pieces: Piece[] = [];
    if (segment[0] === "Z" || segment[0] === "z") {
      pieces.push(straightPiece(x, y, subpathStart.x, subpathStart.y));
    } else {
      flattenSegment(segment, x, y, tolerance, pieces);
    }
    pieceCount += pieces.length;
    if (pieceCount > MOST_PIECES) {
      throw new CelworkError("limit-exceeded", "has too many curves; simplify it", { place: "svg" });
    }
    const end = pieces.at(-1) ?? { x, y };
    stops.push({ x: end.x, y: end.y, dwell: 0, pieces });
  });

  const last = stops[stops.length - 1];
  const returns = stops.length > 1 && Math.hypot(last.x - stops[0].x, last.y - stops[0].y) < 1e-9;
  return closed && !returns ? closeOutline(stops) : { stops, closed: returns };
}

function checkCoordinates([, ...numbers]: Segment): void {
  if (!numbers.every((number) => Math.abs(number) <= LIMITS.magnitude)) {
    throw new CelworkError("invalid-data", `has a number beyond ±${LIMITS.magnitude}`, { place: "svg" });
  }
}

/** `segment` is absolute, and starts at `x, y`. */
function flattenSegment(segment: Segment, x: number, y: number, tolerance: number, pieces: Piece[]): void {
  switch (segment[0]) {
    case "L":
      pieces.push(straightPiece(x, y, segment[1], segment[2]));
      break;
    case "H":
      pieces.push(straightPiece(x, y, segment[1], y));
      break;
    case "V":
      pieces.push(straightPiece(x, y, x, segment[1]));
      break;
    case "C": {
      const [, ...controls] = segment;
      flattenCubic([x, y, ...controls], tolerance, pieces);
      break;
    }
    case "Q": {
      const [, controlX, controlY, endX, endY] = segment;
      const first = [(x + 2 * controlX) / 3, (y + 2 * controlY) / 3] as const;
      const second = [(endX + 2 * controlX) / 3, (endY + 2 * controlY) / 3] as const;
      flattenCubic([x, y, ...first, ...second, endX, endY], tolerance, pieces);
      break;
    }
    case "A":
      svgpath(`M${x} ${y}${segment.join(" ")}`)
        .unarc()
        .iterate((part, _, partX, partY) => flattenSegment(part, partX, partY, tolerance, pieces));
      break;
  }
}
