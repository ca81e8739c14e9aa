import { type AnimationData, Player, Stage } from "celwork";
import { mount } from "celwork/web";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { px } from "../ui/px.js";

interface PreviewProps {
  readonly data: AnimationData | undefined;
  /** In CSS pixels. */
  readonly width: number;
  readonly height: number;
  readonly label: string;
  /** Readies the player. Default: it plays the default clip. */
  start?(player: Player): void;
}

const FILLED_SHARE = 0.9;

/** Some data, playing, as large as fits. */
export function Preview({
  data,
  width,
  height,
  label,
  start = (player) => player.play(),
}: PreviewProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (canvas.current === null || data === undefined) {
      return undefined;
    }
    const stage = new Stage({ width, height });
    const player = stage.add(new Player(data, { anchor: [0, 0] }));
    start(player);
    const area = data.size ? { x: 0, y: 0, width: data.size[0], height: data.size[1] } : player.bounds;
    const most = FILLED_SHARE * Math.min(width / (area.width || 1), height / (area.height || 1));
    const scale = most >= 2 ? Math.floor(most) : most;
    const x = Math.round(width / 2 - (area.x + area.width / 2) * scale);
    Object.assign(player, {
      x,
      y: Math.round(height / 2 - (area.y + area.height / 2) * scale),
      scaleX: scale,
      scaleY: scale,
    });
    if (prefersStillness()) {
      player.pause();
    }
    const mounted = mount(canvas.current, stage, { renderer: "canvas" });
    return () => mounted.dispose();
  }, [data, width, height]);
  return <canvas ref={canvas} role="img" aria-label={label} style={px({ width, height })} />;
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
