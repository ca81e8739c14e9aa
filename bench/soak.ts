import { runProbe } from "./probe.js";
import { printHeading, printRow } from "./report.js";

/** Room for code that is compiled late. One small object kept for each player that has left would pass it. */
const MOST_GROWTH = 2 ** 20;

export async function benchSoak(): Promise<void> {
  const { bytes, departures } = await runProbe<{ bytes: number[]; departures: number }>(
    "soak",
    [],
    ["--expose-gc"],
  );
  printHeading(`An hour in which ${departures.toLocaleString("en")} players leave: memory`);
  const kilobytes = (count: number): string => `${(count / 1024).toFixed(0)} kB`;
  for (const [index, used] of bytes.entries()) {
    printRow({ name: `After ${(index + 1) * 10} minutes`, ours: kilobytes(used), result: "" });
  }
  // The first ten minutes pay for compiled code, and for tables that reach their full size.
  const growth = Math.max(...bytes) - bytes[0];
  const isFlat = growth <= MOST_GROWTH;
  printRow({
    name: "Growth",
    ours: kilobytes(growth),
    result: "",
    target: `≤ ${kilobytes(MOST_GROWTH)}`,
    met: isFlat,
  });
  if (!isFlat) {
    throw new Error("Memory grew while players came and went");
  }
}
