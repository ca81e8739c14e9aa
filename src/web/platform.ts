import { messageOf } from "../base/errors.js";
import { describeFailedDownload, download, type Network } from "../formats/loading/download.js";
import type { Platform } from "../formats/loading/platform.js";
import { decodeNative } from "./decode-native.js";

const NETWORK: Network = {
  fetch: (url, init) => fetch(url, init),
  explain: (cause) => describeFailedDownload(messageOf(cause)),
};

export const webPlatform: Platform = {
  resolve: (file, reference) => new URL(reference, new URL(file, location.href)).href,
  read: (url, signal, onMoved) => download(NETWORK, url, signal, onMoved),
  decodeImage: decodeNative,
};
