export const OVERLAY_ID = "virtual:celwork-overlay";

/** The event in which the server says what is broken, or null, and by which a page asks. */
export const STATUS_EVENT = "celwork:status";

/**
 * Runs in the page, and shows Vite's overlay for as long as a source is broken. Sending Vite's own error message would
 * not do: any update clears that, and the first update of a page that shows it reloads the page.
 */
export const OVERLAY_CODE = `
let error = null;
let overlay;
const show = () => {
  overlay?.close();
  const Overlay = globalThis.customElements?.get("vite-error-overlay");
  overlay = error && Overlay ? document.body.appendChild(new Overlay(error)) : undefined;
};
import.meta.hot?.on("${STATUS_EVENT}", (status) => {
  if (status.error) console.error("[celwork] " + status.error.message);
  error = status.isShown ? status.error : null;
  show();
});
import.meta.hot?.on("vite:beforeUpdate", () => {
  // One that the user closed stays closed.
  if (!overlay?.isConnected && !overlay?.isPutAside) error = null;
  if (overlay) overlay.isPutAside = true;
  overlay?.close();
});
import.meta.hot?.on("vite:afterUpdate", show);
// A source that never compiled has no module, and its fault says more than that an import failed.
import.meta.hot?.on("vite:error", () => setTimeout(show));
import.meta.hot?.send("${STATUS_EVENT}");
`;
