/** Keeps the latest part that was taken of an array. A crowd asks for the same one again and again, and each new one is an allocation. */
export class Subarray<Numbers extends Int32Array | Float32Array> {
  private whole: Numbers | undefined = undefined;
  private part: Numbers | undefined = undefined;
  private start = 0;
  private end = 0;

  of(whole: Numbers, start: number, end: number): Numbers {
    if (whole !== this.whole || start !== this.start || end !== this.end) {
      this.whole = whole;
      this.part = whole.subarray(start, end) as Numbers;
      this.start = start;
      this.end = end;
    }
    return this.part as Numbers;
  }
}
