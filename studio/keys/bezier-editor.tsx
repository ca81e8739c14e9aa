import "./bezier-editor.css";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { drag } from "../ui/drag.js";
import type { Scrub } from "../ui/fields/control.js";
import { type Bezier, type Easing, tidyCurve } from "./easing.js";

interface BezierEditorProps {
  /** What is drawn. */
  readonly shape: Easing;
  /** Where the handles lie. Without it, there are none. */
  readonly curve: Bezier | undefined;
  onScrub(): Scrub<Bezier>;
}

const SAMPLES = 64;

/** SVG data for an easing, over times from 0 to 1. `yOf` places a share of the way. */
function shapeData(shape: Easing, yOf: (share: number) => number): string {
  const points = Array.from(
    { length: SAMPLES + 1 },
    (_, step) => `${step / SAMPLES} ${yOf(shape(step / SAMPLES)).toFixed(3)}`,
  );
  return `M0 ${yOf(0)}L${points.join("L")}`;
}

/** One easing, from the bottom left to the top right, with two handles to drag. Its numbers are typed beside it. */
export function BezierEditor({ shape, curve, onScrub }: BezierEditorProps): JSX.Element {
  const element = useRef<SVGSVGElement>(null);
  const [held, setHeld] = useState<number[]>();
  const heights = [
    0,
    1,
    ...(curve ? [curve[1], curve[3]] : Array.from({ length: 19 }, (_, step) => shape(step / 19))),
  ];
  // The scale stands still during a drag.
  const [low, high] = held ?? [Math.min(...heights), Math.max(...heights)];
  const yOf = (share: number): number => (high - share) / (high - low);
  const onGrab = (press: PointerEvent, from: Bezier, end: number): void => {
    const [box, scrub] = [element.current?.getBoundingClientRect() ?? new DOMRect(), onScrub()];
    const stop = (how: () => void) => (): void => {
      how();
      setHeld(undefined);
    };
    setHeld([low, high]);
    drag(press, {
      move: (across, down) => {
        const place = [
          from[2 * end] + across / box.width,
          from[2 * end + 1] - (down / box.height) * (high - low),
        ];
        scrub.update(
          tidyCurve(from.toSpliced(2 * end, 2, ...place.map((each) => Math.round(100 * each) / 100))),
        );
      },
      end: stop(scrub.finish),
      cancel: stop(scrub.cancel),
    });
  };
  return (
    <div class="bezier-editor">
      <div>
        <svg
          ref={element}
          viewBox="0 0 1 1"
          preserveAspectRatio="none"
          role="img"
          aria-label="Curve of the easing"
        >
          <path class="bounds" d={`M0 ${yOf(0)}H1M0 ${yOf(1)}H1`} />
          {curve && (
            <path
              class="arms"
              d={`M0 ${yOf(0)}L${curve[0]} ${yOf(curve[1])}M1 ${yOf(1)}L${curve[2]} ${yOf(curve[3])}`}
            />
          )}
          <path d={shapeData(shape, yOf)} />
        </svg>
        {curve &&
          [0, 1].map((end) => (
            <span
              key={end}
              title={end ? "How it arrives" : "How it leaves"}
              style={{ left: `${100 * curve[2 * end]}%`, top: `${100 * yOf(curve[2 * end + 1])}%` }}
              onPointerDown={(event) => event.button === 0 && onGrab(event, curve, end)}
            />
          ))}
      </div>
    </div>
  );
}
