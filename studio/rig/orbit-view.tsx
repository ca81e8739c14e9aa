import { Anchor, Bone, Footprints, Grid3x3, Maximize, ZoomIn, ZoomOut } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useStudio } from "../state/context.js";
import { flip } from "../state/flip.js";
import { drag } from "../ui/drag.js";
import { IconButton } from "../ui/icon-button.js";
import { useShortcuts } from "../ui/shortcuts.js";
import { Orbit } from "./orbit.js";
import { OrbitRenderer } from "./orbit-renderer.js";
import type { RigSession } from "./rig-session.js";

interface OrbitViewProps {
  readonly session: RigSession;
  /** For the end of its bar. */
  readonly children: ComponentChildren;
}

const DEGREES_PER_PIXEL = 0.5;
/** What one press of a key does: degrees, a share of the view, and a factor. */
const [KEY_TURN, KEY_PAN, KEY_ZOOM] = [15, 0.05, 1.25];
const ARROWS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, -1]],
  ["ArrowDown", [0, 1]],
]);

export function OrbitView({ session, children }: OrbitViewProps): JSX.Element {
  const { notices } = useStudio();
  const [orbit] = useState(() => new Orbit());
  const canvas = useRef<HTMLCanvasElement>(null);
  const renderer = useRef<OrbitRenderer | null>(null);
  useEffect(() => {
    renderer.current =
      canvas.current && new OrbitRenderer(canvas.current, session, orbit, (error) => notices.fail(error));
    return () => renderer.current?.dispose();
  }, [session, orbit, notices]);

  const switches = [
    { icon: Bone, keys: "B", label: "Show bones", flag: session.showsBones },
    { icon: Anchor, keys: "S", label: "Show sockets", flag: session.showsSockets },
    { icon: Grid3x3, keys: "G", label: "Show the ground", flag: session.showsGrid },
  ].map(({ flag, ...button }) => ({ ...button, pressed: flag.value, run: flip(flag) }));
  const isInPlace = Boolean(session.document.settings.value.inPlace);
  const switchInPlace = (): void => session.setInPlace(!isInPlace);
  switches.push({
    icon: Footprints,
    keys: "P",
    label: "Play in place",
    pressed: isInPlace,
    run: switchInPlace,
  });
  const zooms = [
    { icon: ZoomOut, keys: "-", label: "Zoom out", run: () => orbit.zoomBy(1 / KEY_ZOOM) },
    { icon: ZoomIn, keys: "+ or =", label: "Zoom in", run: () => orbit.zoomBy(KEY_ZOOM) },
    { icon: Maximize, keys: "0", label: "Reset the view", run: () => orbit.reset() },
  ];
  useShortcuts([...switches, ...zooms]);

  const onPointerDown = (press: PointerEvent): void => {
    const from = orbit.viewpoint.peek();
    const side = Math.min(canvas.current?.clientWidth ?? 1, canvas.current?.clientHeight ?? 1);
    const { offsetX, offsetY } = press;
    drag(press, {
      move: (across, down) =>
        press.shiftKey || press.button !== 0
          ? orbit.pan(across / side, down / side, from)
          : orbit.turn(across * DEGREES_PER_PIXEL, down * DEGREES_PER_PIXEL, from),
      end: (hasMoved) => {
        if (!hasMoved && session.showsBones.peek()) {
          session.select(renderer.current?.jointAt(offsetX, offsetY));
        }
      },
      cancel: () => orbit.turn(0, 0, from),
    });
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    orbit.zoomBy(Math.exp(-pixels / 600));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const [across, down] = ARROWS.get(event.key) ?? [];
    if (across === undefined) {
      return;
    }
    event.preventDefault();
    if (event.shiftKey) {
      orbit.pan(across * KEY_PAN, down * KEY_PAN);
    } else {
      orbit.turn(across * KEY_TURN, down * KEY_TURN);
    }
  };
  return (
    <>
      <div class="bar">
        {switches.map(({ run, ...button }) => (
          <IconButton key={button.keys} {...button} onClick={run} />
        ))}
        <span class="divider" />
        {zooms.map(({ run, ...button }) => (
          <IconButton key={button.keys} {...button} onClick={run} />
        ))}
        <Angles orbit={orbit} />
        <span class="spacer" />
        {children}
      </div>
      <div class="orbit">
        <canvas
          ref={canvas}
          tabIndex={0}
          aria-label="The model. Arrow keys turn it, and with Shift move it"
          onPointerDown={onPointerDown}
          onWheel={onWheel}
          onKeyDown={onKeyDown}
          onContextMenu={(event) => event.preventDefault()}
        />
        <p class="muted clipped">Drag to orbit · Shift-drag to pan · Scroll to zoom</p>
      </div>
    </>
  );
}

function Angles({ orbit }: { readonly orbit: Orbit }): JSX.Element {
  const { heading, pitch } = orbit.viewpoint.value;
  return (
    <span class="orbit-angles muted clipped">
      Heading {Math.round(heading)}° · Pitch {Math.round(pitch)}°
    </span>
  );
}
