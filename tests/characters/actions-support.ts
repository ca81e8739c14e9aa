import { loadJson } from "../loading/support.js";

/** 8×8 cells of the 64×32 test sheet. "stand" loops in 500 ms, "run" in 300, and "trip" and "fall" last 400. */
export const HERO = `<?xml version="1.0" encoding="utf-8"?>
<item image="sheet.png" width="8" height="8">
  <action name="stand,default" fps="2" next="stand"><rectangle/></action>
  <action name="run" next="run">
    <rectangle x="8"/><rectangle x="16"/><rectangle x="24"/>
  </action>
  <action name="trip" fps="5"><rectangle y="8"/><rectangle x="8" y="8"/></action>
  <action name="fall" fps="2.5" next="nothing"><rectangle y="16"/></action>
</item>`;

export function sheetWith(actions, attributes = "", image = "sheet.png") {
  return `<item image="${image}" width="8" height="8" ${attributes}>${actions}</item>`;
}

export const ONE_ACTION = '<action name="a"><rectangle/></action>';

export const loadXml = loadJson;
