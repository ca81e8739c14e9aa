const CONTROLS = "button, input, select, summary, textarea, [tabindex]";
const TYPED = "textarea, input:not([type=checkbox], [type=radio])";
const WAYS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

/** Makes each bar of buttons one Tab stop, with the left and right arrows moving within it. */
export function moveInBar(event: KeyboardEvent): void {
  const focused = document.activeElement;
  const bar = focused?.closest(".bar, .top-bar");
  if (!bar || event.defaultPrevented || focused?.matches(TYPED) || focused?.closest("[popover]")) {
    return;
  }
  const controls = controlsIn(bar).filter((control) => !control.closest("[popover]"));
  if (event.key === "Tab") {
    // The browser goes on from there.
    controls.at(event.shiftKey ? 0 : -1)?.focus({ preventScroll: true });
  } else if (Object.hasOwn(WAYS, event.key) && !event.altKey) {
    event.preventDefault();
    controls.at((controls.indexOf(focused as HTMLElement) + WAYS[event.key]) % controls.length)?.focus();
  }
}

/** Gives the focus to the next pane's main control. `way` is 1 for onward and -1 for back. */
export function focusPane(way: number): void {
  const panes = [...document.querySelectorAll(".top-bar, .pane")].filter(
    (pane) => controlsIn(pane).length > 0,
  );
  const place = panes.findIndex((pane) => pane.contains(document.activeElement));
  const controls = controlsIn(panes.at((place + way) % panes.length) ?? document.body);
  const main = controls.find((control) => control.matches("[tabindex]:not(hr, [role=slider])"));
  (main ?? controls[0])?.focus();
}

function controlsIn(element: Element): HTMLElement[] {
  return [...element.querySelectorAll<HTMLElement>(CONTROLS)].filter(
    (control) => control.tabIndex >= 0 && !control.matches(":disabled") && control.checkVisibility(),
  );
}
