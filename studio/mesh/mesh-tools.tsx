import { useComputed } from "@preact/signals";
import { Brush, Waypoints } from "lucide-preact";
import type { JSX } from "preact";
import type { Editor } from "../state/editor.js";
import type { Tool } from "../state/mode.js";
import { IconButton } from "../ui/icon-button.js";
import { useShortcuts } from "../ui/shortcuts.js";

const TOOLS = [
  { tool: "mesh", icon: Waypoints, label: "Edit mesh", keys: "M" },
  { tool: "weights", icon: Brush, label: "Paint weights", keys: "W" },
] as const;

export function isMeshTool(tool: Tool): boolean {
  return tool === "mesh" || tool === "weights";
}

export function MeshTools({ editor }: { readonly editor: Editor }): JSX.Element[] {
  const isOffered = useComputed(
    () => editor.watch().skeleton !== undefined || isMeshTool(editor.tool.value),
  ).value;
  const toggle = (tool: Tool) => (): void => {
    editor.tool.value = editor.tool.peek() === tool ? "select" : tool;
  };
  const tools = isOffered ? TOOLS : [];
  useShortcuts(tools.map(({ tool, label, keys }) => ({ keys, label, run: toggle(tool) })));
  return tools.map(({ tool, ...button }) => (
    <IconButton key={tool} {...button} pressed={editor.tool.value === tool} onClick={toggle(tool)} />
  ));
}
