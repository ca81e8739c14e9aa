import "celwork/react";
import * as preact from "preact";
import { createElement, StrictMode } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import * as vue from "vue";
import { frames } from "../web/mount-frames.js";

export { linked } from "../support/linked-art.js";
export { frames };

/** Each takes a container, and gives a function that renders the tag there with some props, or nothing. */
const RENDERERS = {
  react(container) {
    const root = createRoot(container);
    const Tag = (props) => createElement("cel-player", props);
    return (props) =>
      flushSync(() => root.render(createElement(StrictMode, null, props && createElement(Tag, props))));
  },
  preact: (container) => (props) => preact.render(props && preact.h("cel-player", props), container),
  vue: (container) => (props) => {
    // Vue's name for `onended` is `onEnded`.
    const entries = Object.entries(props ?? {}).map(([name, value]) => [
      name.replace(/^on(.)/, (_, first) => `on${first.toUpperCase()}`),
      value,
    ]);
    vue.render(props && vue.h("cel-player", Object.fromEntries(entries)), container);
  },
};

export function start(framework) {
  document.body.replaceChildren(document.createElement("div"));
  const container = document.body.firstChild;
  const render = RENDERERS[framework](container);
  return (props) => {
    render(props);
    return container.querySelector("cel-player");
  };
}

export const next = (target, type) =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

let renderInReact = null;

/** Mounts, plays and unmounts an element in React, again and again. Its ref is set twice each time, by strict mode. */
export async function churn(count) {
  renderInReact ??= start("react");
  let played = 0;
  const ref = (element) => {
    element.play();
    return () => element.pause();
  };
  for (let done = 0; done < count; done++) {
    const element = renderInReact({ src: "/dots.json", clip: "blink", ref, onplaying: () => played++ });
    await next(element, "playing");
    renderInReact(null);
  }
  await frames();
  return played;
}
