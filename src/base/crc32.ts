const POLYNOMIAL = 0xedb88320;

/** Four tables of 256: entry `n` of table `k` is the remainder of byte `n` followed by `k` zero bytes. */
const REMAINDERS = /* @__PURE__ */ tabulateRemainders();

function tabulateRemainders(): Int32Array {
  const table = new Int32Array(4 * 256);
  for (let entry = 0; entry < table.length; entry++) {
    let remainder = entry < 256 ? entry : table[entry - 256];
    for (let bit = 0; bit < 8; bit++) {
      remainder = (remainder >>> 1) ^ (remainder & 1 ? POLYNOMIAL : 0);
    }
    table[entry] = remainder;
  }
  return table;
}

/** The unsigned checksum of PNG and zip. Pass an earlier result as `soFar` to carry on from it. */
export function crc32(bytes: Uint8Array, soFar = 0): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let crc = ~soFar;
  let at = 0;
  for (; at + 4 <= bytes.length; at += 4) {
    crc ^= view.getInt32(at, true);
    crc =
      REMAINDERS[768 + (crc & 255)] ^
      REMAINDERS[512 + ((crc >>> 8) & 255)] ^
      REMAINDERS[256 + ((crc >>> 16) & 255)] ^
      REMAINDERS[crc >>> 24];
  }
  for (; at < bytes.length; at++) {
    crc = REMAINDERS[(crc ^ bytes[at]) & 255] ^ (crc >>> 8);
  }
  return ~crc >>> 0;
}
