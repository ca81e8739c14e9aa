import type { ChannelName } from "celwork";

export const CHANNEL_TITLES: Readonly<Record<ChannelName, string>> = {
  playlist: "Play list",
  fade: "Fade",
  cells: "Cells",
  path: "Path",
  rotate: "Rotate",
  scale: "Scale",
};

export const CHANNEL_PURPOSES: Readonly<Record<ChannelName, string>> = {
  playlist: "steps through frames",
  fade: "changes opacity",
  cells: "steps through a sheet",
  path: "moves it",
  rotate: "turns it",
  scale: "changes its size",
};

export const CHANNELS = Object.keys(CHANNEL_TITLES) as ChannelName[];
