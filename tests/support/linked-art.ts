import * as runtime from "celwork/runtime";

/** Runs in the page. Gives art from `squareArt` the functions that it names. */
export const linked = (art) => ({ ...art, features: art.features.map((name) => Reflect.get(runtime, name)) });
