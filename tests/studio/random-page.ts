// What the test of random actions runs in the page. Each function is sent there alone, so it can use nothing outside.

/** Gives the page a `look()`, which reads the open work, and the controls and panes that the pointer can reach. */
export function install() {
  const steps = new Map();
  // Preact keeps the tree that it rendered on its container. The outermost provider holds the studio's state.
  const studio = () => document.getElementById("studio").__k.__k[0].props.value;
  const placeOf = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x, y, width, height };
  };
  const nameOf = (element) =>
    (
      element.ariaLabel ??
      element.labels?.[0]?.textContent ??
      (element.textContent || element.title) ??
      ""
    ).trim();
  const KINDS = {
    menu: "select",
    field: "textarea, input:is([type=text], :not([type]))",
    part: "[role=option], [role=treeitem], .block, .lane-name, [data-bone]",
    handle: ".grip, .affix, .handle, .parent-link, .pane.middle svg [tabindex]",
  };
  const CONTROLS = `${Object.values(KINDS)}, button, input:not([type=color]), summary, .tabs label`;
  // These leave the work, or take long.
  const AVOIDED = ".brand, .top-bar > [title^=Start], .top-bar > [title^=Open], .job-button";

  window.look = async () => {
    await new Promise(requestAnimationFrame);
    const work = studio().work.peek();
    const { done, undone } = work.history;
    const known = steps.size;
    for (const step of [...done.peek(), ...undone.peek()]) steps.set(step, steps.get(step) ?? steps.size + 1);
    const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
    const controls = [...(dialog ?? document).querySelectorAll(CONTROLS)].flatMap((element) => {
      const box = placeOf(element);
      const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
      const isUsable = element.contains(top) && !element.matches(`:disabled, ${AVOIDED}`);
      const name = nameOf(element).slice(0, 40);
      const isCommand = /^(Add|Duplicate|Remove|Key |Trace|Automatic|Bind|Make|Reset|Close the)/.test(name);
      const kind =
        Object.keys(KINDS).find((each) => element.matches(KINDS[each])) ?? (isCommand ? "command" : "button");
      const pane = element.closest(".pane, header, dialog")?.className ?? "";
      return isUsable ? { ...box, kind, pane, name } : [];
    });
    return {
      json: JSON.stringify(work.settings?.peek() ?? work.data.toJSON()),
      step: steps.get(done.peek().at(-1)) ?? 0,
      depth: done.peek().length,
      newSteps: steps.size - known,
      // The next action also ends this edit.
      isPending:
        work.isEditing === true ||
        document.activeElement.matches("textarea, input:is([type=text], :not([type]))") ||
        document.querySelector(":is(input, textarea)[aria-invalid]") !== null,
      isDragging: work.isEditing === true,
      hasDialog: dialog !== undefined,
      isKept: !studio().files.recovery.keeper.isBehind,
      messages: [...document.querySelectorAll("[role=alert], [role=status]")].map((each) => each.textContent),
      controls,
      panes: (dialog ? [dialog] : [...document.querySelectorAll(".pane")]).map(placeOf),
    };
  };
}

/** Whether a press there would open one of the browser's own menus, or leave the work. */
export function isOutOfBounds([x, y]) {
  return document.elementFromPoint(x, y)?.closest("select, [type=color], .job-button") != null;
}
