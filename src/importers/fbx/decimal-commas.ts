// Old 3ds Max exporters wrote numbers as the user's locale does, so that "1,5,2" may be two numbers or three.
// They wrote 15 significant digits without trailing zeros, so a fraction is nearly always too long to be a count or an index.

const POINT = /,\s*-?\d+\.\d/;
const LONG_FRACTION = /,\d{12,20}[1-9](?!\d)/;
/** A whole part, and then digits that start with 0, are many, or have an exponent. */
const SPLIT_NUMBER = /(?<![\w.+-])(-?\d{1,15}),((?:0\d{0,20}|\d{6,20}|\d{1,20}(?=\de))[1-9])(?![\d.])/g;

export function hasDecimalCommas(text: string): boolean {
  return !POINT.test(text) && LONG_FRACTION.test(text);
}

export function withDecimalPoints(text: string): string {
  return text.replace(SPLIT_NUMBER, "$1.$2");
}
