import type { JSX } from "preact";
import { pictureOf } from "../state/pictures.js";
import { extendsSelection } from "../state/selection.js";
import { px } from "../ui/px.js";
import { Thumbnail } from "../ui/thumbnail.js";
import { Block, Grip } from "./block.js";
import { dragDelay, dragFrame, dragFrameEnd, dragLayerEnd } from "./drags.js";
import { formatTime } from "./format-time.js";
import { pickPart } from "./selected-parts.js";
import type { Sheet, Track } from "./sheet.js";
import { type Step, stepAt, stepsBetween, TIME_EPSILON, unplayedFrames } from "./steps.js";

/** The CSS pixels that a block needs to be drawn by itself, to have a picture, and to have words. */
export const [LEAST_BLOCK, LEAST_PICTURE, LEAST_WORDS] = [10, 20, 76];
const PICTURE_SIDE = 26;
const MOST_UNPLAYED = 3;

interface TrackProps {
  readonly sheet: Sheet;
  readonly track: Track;
}

/** A layer's frames along the time axis. */
export function FrameBlocks({ sheet, track }: TrackProps): JSX.Element {
  const { axis } = sheet;
  const { spec, delay, life, channels } = track;
  const { playlist } = channels;
  const moving = playlist ? Math.min(playlist.end, track.freezeAt, life) : life;
  const steps = playlist
    ? stepsBetween(
        playlist,
        axis.from.value - delay,
        Math.min(axis.to.value - delay, moving),
        LEAST_BLOCK / axis.scale.value,
      )
    : [{ number: 0, item: 0, start: 0, end: life, isRun: false }];
  const hasEnd = spec.duration === undefined ? !playlist && life < track.hideAt : spec.duration <= life;
  return (
    <>
      {steps.map((step) => (
        <FrameBlock
          key={step.number}
          {...{ sheet, track, step }}
          end={Math.min(step.end, moving)}
          isRun={step.isRun}
        />
      ))}
      {moving < life && (
        <span
          class="held"
          title="Holds its last picture"
          style={px(axis.place(delay + moving, delay + life))}
        />
      )}
      <UnplayedFrames sheet={sheet} track={track} />
      <Grip
        kind="limit"
        title="Drag to delay the layer"
        x={axis.x(delay)}
        onGrab={(event) => dragDelay(sheet, event, track)}
      />
      {hasEnd && (
        <Grip
          kind="limit"
          title="Drag to set how long the layer shows"
          x={axis.x(delay + life) + (playlist ? 7 : 0)}
          onGrab={(event) => dragLayerEnd(sheet, event, track)}
        />
      )}
    </>
  );
}

interface FrameBlockProps extends TrackProps {
  readonly step: Step;
  /** Where the layer or the clip cuts it short, or else the step's end. */
  readonly end: number;
  /** Whether it stands for several frames that are too narrow to tell apart. */
  readonly isRun?: boolean;
}

function FrameBlock({ sheet, track, step, end, isRun }: FrameBlockProps): JSX.Element {
  const { axis, editor } = sheet;
  const { index, spec, delay } = track;
  const { playlist } = track.channels;
  const frame = spec.frames[step.item];
  const isFirst = !playlist || step.start < playlist.pass - TIME_EPSILON;
  const box = axis.place(delay + step.start, delay + end);
  const onPress = (event?: PointerEvent): void => {
    const pressed =
      playlist && event && isRun ? stepAt(playlist, Math.max(axis.timeAt(event.clientX) - delay, 0)) : step;
    pickPart(sheet, { layer: index, frame: pressed.item }, event);
    if (playlist && !editor.clock.isPlaying.peek()) {
      editor.clock.seek(delay + pressed.start);
    }
    if (event && isFirst && !extendsSelection(event)) {
      dragFrame(sheet, event, track, pressed);
    }
  };
  const kind = `block frame ${isFirst ? "" : "later"}`;
  if (isRun) {
    return <Block class={`${kind} run`} label="Frames: zoom in to see each" box={box} onPress={onPress} />;
  }
  const time = playlist && formatTime(step.end - step.start);
  const label = [`Frame ${step.item}`, time, frame.event && `event ${frame.event}`, !isFirst && "again"];
  return (
    <>
      <Block
        class={kind}
        label={label.filter(Boolean).join(", ")}
        isSelected={sheet.isSelected({ layer: index, frame: step.item })}
        box={box}
        onPress={onPress}
      >
        {box.width >= LEAST_PICTURE && (
          <Thumbnail picture={pictureOf(editor.data, frame, spec.cells)} side={PICTURE_SIDE} />
        )}
        {box.width >= LEAST_WORDS && <span class="clipped">{time ?? frame.sprite ?? frame.image}</span>}
        {frame.event !== undefined && <span class="frame-event" />}
      </Block>
      {playlist && isFirst && end > step.end - TIME_EPSILON && (
        <Grip
          title={`Drag to retime frame ${step.item}`}
          x={axis.x(delay + end)}
          onGrab={(event) => dragFrameEnd(sheet, event, track, step)}
        />
      )}
    </>
  );
}

/** Frames that the play list leaves out wait after the end. Past a few, they follow the selection. */
function UnplayedFrames({ sheet, track }: TrackProps): JSX.Element {
  const { axis, editor } = sheet;
  const { index, spec } = track;
  const { layer, frame: selected = -1 } = editor.selection.value;
  const unplayed = spec.playlist ? unplayedFrames(spec) : [];
  const place = layer === index ? unplayed.indexOf(selected) : -1;
  const first = Math.max(Math.min(place - 1, unplayed.length - MOST_UNPLAYED), 0);
  return (
    <>
      {unplayed.slice(first, first + MOST_UNPLAYED).map((frame, column) => (
        <Block
          key={frame}
          class="block frame unplayed"
          label={`Frame ${frame}, one of ${unplayed.length} that are not played`}
          isSelected={sheet.isSelected({ layer: index, frame })}
          box={{ left: axis.x(editor.clock.span.value) + 16 + column * 33, width: 32 }}
          onPress={(event) => pickPart(sheet, { layer: index, frame }, event)}
        >
          <Thumbnail picture={pictureOf(editor.data, spec.frames[frame], spec.cells)} side={PICTURE_SIDE} />
        </Block>
      ))}
    </>
  );
}
