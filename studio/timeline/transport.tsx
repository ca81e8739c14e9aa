import { useComputed } from "@preact/signals";
import { Pause, Play, Repeat, SkipBack, SkipForward, StepBack, StepForward } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "../ui/icon-button.js";
import { useShortcuts } from "../ui/shortcuts.js";
import { stepPlayhead } from "./navigation.js";
import type { Sheet } from "./sheet.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];

export function Transport({ sheet }: { readonly sheet: Sheet }): JSX.Element {
  const { clock } = sheet.editor;
  const seconds = (time: number): string => (time / 1000).toFixed(3);
  // As a signal, it changes its own text without a render.
  const now = useComputed(() => seconds(clock.time.value));
  const start = { keys: "Home", label: "Go to the start", run: () => sheet.goTo(0) };
  const back = { keys: ",", label: "Step back", run: () => stepPlayhead(sheet, -1) };
  const onward = { keys: ".", label: "Step forward", run: () => stepPlayhead(sheet, 1) };
  const end = { keys: "End", label: "Go to the end", run: () => sheet.goTo(Infinity) };
  const toggleLoop = (): void => {
    clock.loops.value = !clock.loops.peek();
  };
  const loop = { keys: "L", label: "Loop", run: toggleLoop };
  useShortcuts([
    { keys: "Space", label: "Play or pause", run: () => clock.toggle() },
    back,
    onward,
    start,
    end,
    loop,
  ]);
  const isPlaying = clock.isPlaying.value;
  return (
    <>
      <IconButton icon={SkipBack} {...start} onClick={start.run} />
      <IconButton icon={StepBack} {...back} onClick={back.run} />
      <IconButton
        icon={isPlaying ? Pause : Play}
        label={isPlaying ? "Pause" : "Play"}
        keys="Space"
        onClick={() => clock.toggle()}
      />
      <IconButton icon={StepForward} {...onward} onClick={onward.run} />
      <IconButton icon={SkipForward} {...end} onClick={end.run} />
      <IconButton icon={Repeat} {...loop} pressed={clock.loops.value} onClick={toggleLoop} />
      <select
        aria-label="Speed"
        title="Speed of the preview"
        value={clock.speed.value}
        onChange={(event) => {
          clock.speed.value = Number(event.currentTarget.value);
        }}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
      <span class="clock" role="timer" aria-label="Time">
        <b>{now}</b> / {seconds(clock.span.value)} s
      </span>
    </>
  );
}
