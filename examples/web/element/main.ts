// This import is all that the tags need. The rest of the file wires up the controls.
import "celwork/element";
import { find, say } from "../page.js";

const board = document.querySelector("cel-player");
const button = find("button", HTMLButtonElement);
const slider = find("input", HTMLInputElement);

if (board) {
  const showState = (): void => {
    button.textContent = board.paused ? "Play" : "Pause";
    say(`${board.currentTime.toFixed(1)} of ${board.duration.toFixed(1)} s, at ${board.speed}×`);
  };
  for (const type of ["loadeddata", "play", "pause", "timeupdate", "ratechange"] as const) {
    board.addEventListener(type, showState);
  }
  button.addEventListener("click", () => (board.paused ? board.play() : board.pause()));
  slider.addEventListener("input", () => {
    board.speed = slider.valueAsNumber;
  });
}
