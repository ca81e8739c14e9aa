import type { ChannelName } from "celwork";
import { Eye, EyeOff } from "lucide-preact";
import type { JSX } from "preact";
import { CHANNEL_TITLES } from "../state/channels.js";
import { extendsSelection } from "../state/selection.js";
import { px } from "../ui/px.js";
import { Block } from "./block.js";
import { ChannelBar, describeRepeat } from "./channel-bar.js";
import { TimelineCommands } from "./commands.js";
import { dragLayer } from "./drags.js";
import { formatTime } from "./format-time.js";
import { FrameBlocks } from "./frame-blocks.js";
import { type Lane, layerTitle } from "./lanes.js";
import { NameField } from "./name-field.js";
import { ParentLink } from "./parent-link.js";
import { pickPart } from "./selected-parts.js";
import type { Sheet, Track } from "./sheet.js";

export function LaneRow({ sheet, lane }: { readonly sheet: Sheet; readonly lane: Lane }): JSX.Element {
  const { editor } = sheet;
  const { channel, top, height } = lane;
  const track = sheet.track(lane.layer);
  const title = layerTitle(track.spec, track.index);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for the fields of a form.
    <div
      role="group"
      class={`lane ${channel ? "of-channel" : "of-layer"}`}
      aria-label={channel ? `${CHANNEL_TITLES[channel]} of ${title}` : title}
      data-layer={lane.layer}
      data-selected={sheet.isSelected({ layer: lane.layer })}
      data-hidden={editor.isHidden(sheet.layer(lane.layer))}
      style={{ ...px({ top, height }), "--tone": channel && `var(--${channel})` }}
    >
      <div class="lane-head">
        {channel ? (
          <ChannelHead sheet={sheet} track={track} name={channel} />
        ) : (
          <LayerHead sheet={sheet} track={track} />
        )}
      </div>
      <div class="lane-body">
        {channel ? (
          <ChannelBar sheet={sheet} track={track} name={channel} />
        ) : (
          <FrameBlocks sheet={sheet} track={track} />
        )}
      </div>
    </div>
  );
}

interface HeadProps {
  readonly sheet: Sheet;
  readonly track: Track;
}

function LayerHead({ sheet, track }: HeadProps): JSX.Element {
  const { index, spec } = track;
  const { editor, renaming } = sheet;
  const title = layerTitle(spec, index);
  const isSelected = editor.selection.value.layer === index;
  const isHidden = editor.isHidden(sheet.layer(index));
  const Icon = isHidden ? EyeOff : Eye;
  const onPress = (event?: PointerEvent): void => {
    pickPart(sheet, { layer: index }, event);
    if (event && !extendsSelection(event)) {
      dragLayer(sheet, event, index);
    }
  };
  const rename = (name: string): void =>
    sheet.edit("rename layer", () => sheet.layer(index).set("name", name || undefined));
  return (
    <>
      <button
        type="button"
        class="quiet icon eye"
        tabIndex={-1}
        aria-label={`${isHidden ? "Show" : "Hide"} ${title}`}
        title={`${isHidden ? "Show" : "Hide"} in the viewport and in exports (H)`}
        onClick={() => new TimelineCommands(sheet).toggleHidden(index)}
      >
        <Icon size={14} aria-hidden />
      </button>
      {isSelected && renaming.value === "layer" ? (
        <NameField
          label="Name of the layer"
          name={spec.name ?? ""}
          onRename={rename}
          onClose={() => sheet.rename(undefined)}
        />
      ) : (
        <Block
          class="lane-name"
          label={title}
          isSelected={sheet.isSelected({ layer: index })}
          onPress={onPress}
          onDoubleClick={() => sheet.rename("layer")}
        >
          <span class="clipped">{title}</span>
          <small class="clipped">
            {spec.parent === undefined
              ? spec.frames.length > 1 && `${spec.frames.length} frames`
              : `↳ ${spec.parent}`}
          </small>
        </Block>
      )}
      <ParentLink sheet={sheet} track={track} />
    </>
  );
}

function ChannelHead({ sheet, track, name }: HeadProps & { readonly name: ChannelName }): JSX.Element {
  const { layer, channel } = sheet.editor.selection.value;
  const timing = track.channels[name];
  return (
    <Block
      class="lane-name"
      label={CHANNEL_TITLES[name]}
      isSelected={layer === track.index && channel === name}
      onPress={() => sheet.select({ layer: track.index, channel: name })}
    >
      <span>{CHANNEL_TITLES[name]}</span>
      <small>{timing && `${formatTime(timing.pass)} ${describeRepeat(track.spec[name]?.repeat)}`}</small>
    </Block>
  );
}
