import "celwork/element";
import { frames } from "../web/mount-frames.js";

export { frames };

const TYPES = "loadstart loadeddata play playing pause ended error emptied seeked ratechange clipevent".split(
  " ",
);

/** Starts a log, `window.log`, of the events of all elements, and fills the page. `window.el` is the first element. */
export function show(html) {
  if (window.log === undefined) {
    const record = ({ type, detail }) => window.log.push(detail ? `${type} ${detail.name}` : type);
    for (const type of TYPES) document.addEventListener(type, record, true);
    window.next = (type, target = window.el) =>
      new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
  }
  window.log = [];
  document.body.innerHTML = html;
  window.el = document.querySelector("cel-player");
}

/** Adds, plays and removes elements, twenty at a time. Some leave before they have loaded, and some fail. */
export async function churn(count) {
  let played = 0;
  for (let done = 0; done < count; done += 20) {
    document.body.innerHTML = '<cel-player src="/dots.json" clip="blink"></cel-player>'.repeat(20);
    const players = [...document.body.children];
    document.body.insertAdjacentHTML("beforeend", '<cel-player src="/dots.json" clip="none"></cel-player>');
    if (done % 100 === 0) players[0].renderer = "webgl";
    await Promise.all(players.map((player) => player.play()));
    const drawn = () => players.filter((player) => player.shadowRoot.firstChild.width === 4).length;
    for (let wait = 0; wait < 60 && drawn() < players.length; wait++) await frames(1);
    played += drawn();
    document.body.innerHTML = '<cel-player src="/dots.json" autoplay></cel-player>';
    await null;
    document.body.innerHTML = "";
  }
  window.log = [];
  await frames();
  return played;
}
