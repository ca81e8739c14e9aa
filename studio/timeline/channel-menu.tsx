import type { ChannelName } from "celwork";
import { Spline } from "lucide-preact";
import type { JSX, TargetedMouseEvent } from "preact";
import { useId, useRef } from "preact/hooks";
import { CHANNEL_PURPOSES, CHANNEL_TITLES, CHANNELS } from "../state/channels.js";
import { addChannel } from "../state/first-settings.js";
import { channelsOf } from "./lanes.js";
import type { Sheet } from "./sheet.js";

/** Offers the channels that the selected layer lacks. */
export function ChannelMenu({ sheet }: { readonly sheet: Sheet }): JSX.Element {
  const id = useId();
  const menu = useRef<HTMLDivElement>(null);
  const { clip, layer } = sheet.editor.selection.value;
  const present = layer === undefined ? CHANNELS : channelsOf(sheet.track(layer).spec);
  const missing = CHANNELS.filter((name) => !present.includes(name));
  const place = (event: TargetedMouseEvent<HTMLButtonElement>): void => {
    const { right, top } = event.currentTarget.getBoundingClientRect();
    menu.current?.style.setProperty("inset", `auto ${innerWidth - right}px ${innerHeight - top + 4}px auto`);
  };
  const add = (channel: ChannelName): void => {
    menu.current?.hidePopover();
    sheet.showsChannels.value = true;
    sheet.edit(`add ${channel}`, addChannel(clip, layer ?? 0, channel));
  };
  return (
    <>
      <button
        type="button"
        class="quiet"
        aria-label="Add channel"
        title="Add a channel to the selected layer"
        disabled={missing.length === 0}
        popovertarget={id}
        onClick={place}
      >
        <Spline size={16} aria-hidden /> <span>Channel</span>
      </button>
      <div ref={menu} id={id} class="channel-menu" popover="auto">
        {missing.map((name) => (
          <button key={name} type="button" class="quiet" onClick={() => add(name)}>
            <span style={{ color: `var(--${name})` }}>{CHANNEL_TITLES[name]}</span>
            <span class="muted">{CHANNEL_PURPOSES[name]}</span>
          </button>
        ))}
      </div>
    </>
  );
}
