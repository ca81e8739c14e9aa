import type { FrameSpec } from "celwork";
import { Copy, Flag, ImagePlus, Layers, ListTree, ScanLine, Trash2 } from "lucide-preact";
import type { JSX } from "preact";
import { flip } from "../state/flip.js";
import { IconButton } from "../ui/icon-button.js";
import { ChannelMenu } from "./channel-menu.js";
import { TimelineCommands } from "./commands.js";
import { PictureDialog } from "./picture-dialog.js";
import type { Sheet } from "./sheet.js";
import { ZoomButtons } from "./zoom-buttons.js";

/** The buttons that add and remove parts, and those that zoom. */
export function Tools({ sheet }: { readonly sheet: Sheet }): JSX.Element {
  const { editor, axis, studio, showsChannels } = sheet;
  const commands = new TimelineCommands(sheet);
  const { target } = commands;
  const hasClip = sheet.clip.value !== undefined;
  const hasLayer = editor.selection.value.layer !== undefined;
  const add = async (part: "layer" | "frame"): Promise<void> => {
    const picture = await studio.ask<FrameSpec>((close) => (
      <PictureDialog title={`Add a ${part}`} editor={editor} onClose={close} />
    ));
    if (picture !== undefined) {
      commands[part === "layer" ? "addLayer" : "addFrame"](picture);
    }
  };
  const addEvent = (): void => {
    commands.addEvent(editor.clock.time.peek());
    sheet.rename("event");
  };
  return (
    <>
      <button
        type="button"
        class="quiet"
        aria-label="Add layer"
        title="Add a layer"
        disabled={!hasClip}
        onClick={() => add("layer")}
      >
        <Layers size={16} aria-hidden /> <span>Layer</span>
      </button>
      <button
        type="button"
        class="quiet"
        aria-label="Add frame"
        title="Add a frame to the selected layer"
        disabled={!hasLayer}
        onClick={() => add("frame")}
      >
        <ImagePlus size={16} aria-hidden /> <span>Frame</span>
      </button>
      <ChannelMenu sheet={sheet} />
      <button
        type="button"
        class="quiet"
        aria-label="Add event"
        title="Add an event at the playhead"
        disabled={!hasClip}
        onClick={addEvent}
      >
        <Flag size={16} aria-hidden /> <span>Event</span>
      </button>
      <span class="divider" />
      <IconButton
        icon={Copy}
        label={`Duplicate ${target ?? "selection"}`}
        keys="Ctrl+D"
        disabled={target === undefined || target === "channel"}
        onClick={() => commands.duplicate()}
      />
      <IconButton
        icon={Trash2}
        label={`Remove ${target ?? "selection"}`}
        keys="Delete"
        disabled={target === undefined}
        onClick={() => commands.remove()}
      />
      <span class="divider" />
      <IconButton
        icon={ListTree}
        label="Show channels"
        pressed={showsChannels.value}
        onClick={flip(showsChannels)}
      />
      <ZoomButtons sheet={sheet} />
      <IconButton icon={ScanLine} label="Fit the timeline" onClick={() => axis.fit()} />
    </>
  );
}
