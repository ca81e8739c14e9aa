import type { ChannelName, ChannelTiming } from "celwork";
import type { JSX } from "preact";
import { CHANNEL_TITLES } from "../state/channels.js";
import { pictureOf } from "../state/pictures.js";
import { px } from "../ui/px.js";
import { Thumbnail } from "../ui/thumbnail.js";
import { Block, Grip } from "./block.js";
import { dragChannelEnd } from "./drags.js";
import { formatTime } from "./format-time.js";
import { LEAST_BLOCK, LEAST_PICTURE } from "./frame-blocks.js";
import type { Sheet, Track } from "./sheet.js";
import { passesBetween, stepsBetween, TIME_EPSILON } from "./steps.js";

interface ChannelBarProps {
  readonly sheet: Sheet;
  readonly track: Track;
  readonly name: ChannelName;
}

/** One channel along the time axis: its passes, with their keys or steps. */
export function ChannelBar({ sheet, track, name }: ChannelBarProps): JSX.Element {
  const { axis, editor } = sheet;
  const { index, spec, delay } = track;
  const timing = track.channels[name];
  const { layer, channel } = editor.selection.value;
  const shared = {
    isSelected: layer === index && channel === name,
    onPress: () => sheet.select({ layer: index, channel: name }),
  };
  if (timing === undefined) {
    const state = spec[name]?.enabled === false ? "off" : "constant";
    const box = axis.place(delay, delay + track.life);
    return (
      <Block {...shared} class="block channel still" label={`${CHANNEL_TITLES[name]}, ${state}`} box={box}>
        {state}
      </Block>
    );
  }
  const stop = Math.min(timing.end, track.freezeAt, track.life);
  // A pass that the clip cuts short keeps a handle where it is cut.
  const edges = new Set([
    Math.min(timing.pass, stop),
    ...(timing.end <= stop + TIME_EPSILON ? [timing.end] : []),
  ]);
  return (
    <>
      <Block
        {...shared}
        class="block channel"
        label={`${CHANNEL_TITLES[name]}, ${formatTime(timing.pass)} ${describeRepeat(spec[name]?.repeat)}`}
        box={axis.place(delay, delay + stop)}
      />
      <Passes {...{ sheet, track, name, timing, stop }} />
      {[...edges].map((edge) => (
        <Grip
          key={edge === timing.end && edge > timing.pass}
          title={`Drag to retime the ${CHANNEL_TITLES[name].toLowerCase()}`}
          x={axis.x(delay + edge)}
          onGrab={(event) => dragChannelEnd(sheet, event, track, name, edge || timing.pass)}
        />
      ))}
    </>
  );
}

export function describeRepeat(repeat: number | undefined): string {
  return `× ${repeat ?? "∞"}`;
}

interface PassesProps extends ChannelBarProps {
  readonly timing: ChannelTiming;
  /** When it is last seen to run, after the layer's delay. */
  readonly stop: number;
}

/** The paint on a bar. Whatever is too narrow to tell apart is left out. */
function Passes({ sheet, track, name, timing, stop }: PassesProps): JSX.Element {
  const { axis, editor } = sheet;
  const { spec, delay } = track;
  const [from, to] = [axis.from.value - delay, Math.min(axis.to.value - delay, stop)];
  const least = LEAST_BLOCK / axis.scale.value;
  const place = (start: number, end: number): { left: number; width: number } =>
    axis.place(delay + start, delay + Math.min(end, stop));
  const passes =
    timing.pass >= least
      ? passesBetween(timing, spec[name]?.direction, from, to)
      : [{ number: 1, start: 0, end: stop, isBackward: false }];
  const hasKeys = timing.items === undefined && timing.pass / timing.times.length >= least;
  const keys = (hasKeys ? passes : [])
    .flatMap(({ start, end, isBackward }) =>
      timing.times.map((time) => (isBackward ? end - time : start + time)),
    )
    .filter((time) => time >= from && time <= to + TIME_EPSILON);
  const steps = timing.items ? stepsBetween(timing, from, to, least).filter(({ isRun }) => !isRun) : [];
  const later = (time: number): string => (time > timing.pass - TIME_EPSILON ? "later" : "");
  return (
    <div class="paint" aria-hidden>
      {passes.map(({ number, start, end }) => (
        <span key={number} class={`pass ${number > 0 ? "later" : ""}`} style={px(place(start, end))} />
      ))}
      {steps.map(({ number, item, start, end }) => {
        const box = place(start, end);
        const isRoomy = box.width >= LEAST_PICTURE;
        return (
          <span key={`step ${number}`} class={`step ${later(start)}`} style={px(box)}>
            {isRoomy && name === "cells" && (
              <Thumbnail picture={pictureOf(editor.data, spec.frames[0], spec.cells, item)} side={20} />
            )}
            {box.width >= LEAST_PICTURE * (name === "cells" ? 2 : 1) && item}
          </span>
        );
      })}
      {[...new Set(keys)].map((time) => (
        <span
          key={`key ${time}`}
          class={`key ${later(time - 2 * TIME_EPSILON)}`}
          style={px({ left: axis.x(delay + time) })}
        />
      ))}
    </div>
  );
}
