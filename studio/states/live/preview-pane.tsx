import { type AnimationData, Player, type Rect } from "celwork";
import { mount } from "celwork/web";
import { Pause, Play, RotateCcw } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { flip } from "../../state/flip.js";
import { IconButton } from "../../ui/icon-button.js";
import { useShortcuts } from "../../ui/shortcuts.js";
import { Camera } from "../../viewport/camera.js";
import { boundsOf, cornersOf } from "../../viewport/geometry.js";
import { clipNamed } from "../model/art.js";
import { clipsOf, layersOf } from "../model/graph.js";
import type { PaneProps } from "../props.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2];
const MOST_ZOOM = 8;
/** The picture is framed for this many clips, at this many moments of each. */
const MEASURED = { clips: 24, moments: 6 };

export function PreviewPane({ graphs, live }: PaneProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const clips = [...new Set(layersOf(graphs.graph.value).flatMap(([, layer]) => clipsOf(layer)))];
  const area = useRef<Rect>(undefined);
  area.current = useMemo(() => measure(graphs.editor.data, clips), [JSON.stringify(clips)]);
  useLayoutEffect(() => {
    const { stage } = live;
    const camera = new Camera();
    const mounted =
      canvas.current && mount(canvas.current, stage, { resize: true, onError: (error) => live.fail(error) });
    mounted?.on("frame", ({ time }) => {
      live.step(time);
      if (live.player !== undefined && area.current !== undefined) {
        camera.resize(stage.width, stage.height);
        camera.fit(area.current, MOST_ZOOM);
        const { x, y, zoom } = camera.view.peek();
        Object.assign(live.player, { x, y, scaleX: zoom, scaleY: zoom });
      }
    });
    return () => {
      mounted?.dispose();
      live.restart();
    };
  }, [live]);

  const isPlaying = live.isPlaying.value;
  const buttons = [
    { icon: RotateCcw, keys: "Home", label: "Restart", run: () => live.restart() },
    {
      icon: isPlaying ? Pause : Play,
      keys: "Space",
      label: isPlaying ? "Pause" : "Play",
      run: flip(live.isPlaying),
    },
  ];
  useShortcuts(buttons);
  return (
    <section class="graph-preview" aria-label="Preview">
      <div class="bar">
        <h2 class="spacer">Preview</h2>
        {buttons.map(({ run, ...button }) => (
          <IconButton key={button.keys} {...button} onClick={run} />
        ))}
        <select
          class="speed"
          aria-label="Speed of the preview"
          title="Speed of the preview"
          value={live.speed.value}
          onChange={({ currentTarget }) => {
            live.speed.value = Number(currentTarget.value);
          }}
        >
          {SPEEDS.map((speed) => (
            <option key={speed} value={speed}>
              {speed}×
            </option>
          ))}
        </select>
      </div>
      <div class="stage">
        <canvas ref={canvas} role="img" aria-label="The graph as it plays" />
        {graphs.verdict.value.faults.length > 0 && <p class="muted">It plays once the graph is mended.</p>}
      </div>
    </section>
  );
}

export function LogPane({ live }: PaneProps): JSX.Element {
  return (
    <section class="graph-log" aria-label="Log">
      <div class="bar">
        <h2>Log</h2>
      </div>
      <ol>
        {live.log.value.map(({ id, kind, time, layer, text, times }) => (
          <li key={id} data-kind={kind}>
            <time>{(time / 1000).toFixed(2)}</time>
            <span class="spacer">
              {(kind === "event" || kind === "trigger") && <i>{kind} </i>}
              {text}
              {times > 1 && <i> ×{times}</i>}
            </span>
            <i class="clipped">{layer}</i>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** What some clips cover as they play, in clip space. */
function measure(data: AnimationData, names: readonly string[]): Rect | undefined {
  const probe = new Player(data, { anchor: [0, 0] });
  const clips = names.flatMap((name) => clipNamed(data, name) ?? []).slice(0, MEASURED.clips);
  const corners = clips.flatMap(({ name, period }) =>
    Array.from({ length: MEASURED.moments }, (_, moment) => {
      probe.play(name);
      probe.pause();
      probe.seek((period * moment) / MEASURED.moments);
      const { x, y, width, height } = probe.bounds;
      return width > 0 ? cornersOf([x, y, width, height]) : [];
    }).flat(),
  );
  probe.dispose();
  if (corners.length === 0) {
    return undefined;
  }
  const [[x, y], [right, bottom]] = boundsOf(corners);
  return { x, y, width: right - x, height: bottom - y };
}
