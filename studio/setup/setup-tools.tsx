import { Bone, GitFork, ImageOff, MousePointer2 } from "lucide-preact";
import type { JSX } from "preact";
import { useStudio } from "../state/context.js";
import type { Editor } from "../state/editor.js";
import { flip } from "../state/flip.js";
import type { Tool } from "../state/mode.js";
import { IconButton } from "../ui/icon-button.js";
import { useShortcuts } from "../ui/shortcuts.js";
import { SetupCommands } from "./commands.js";
import { SetupState } from "./setup-state.js";

export function SetupTools({ editor }: { readonly editor: Editor }): JSX.Element {
  const commands = new SetupCommands(useStudio(), editor);
  const { request, keepsPictures, keepsChildren } = SetupState.of(editor);
  const tool = editor.tool.value;
  const arm = (wanted: Tool) => (): void => {
    request.value = undefined;
    editor.tool.value = wanted;
  };
  const restacking = [
    { keys: "]", label: "Bring the pictures forward", run: () => commands.restack(1, false) },
    { keys: "[", label: "Send the pictures backward", run: () => commands.restack(-1, false) },
    { keys: "}", label: "Bring the pictures to the front", run: () => commands.restack(1, true) },
    { keys: "{", label: "Send the pictures to the back", run: () => commands.restack(-1, true) },
  ];
  useShortcuts([
    { keys: "V", label: "Select", run: arm("select") },
    { keys: "B", label: "Draw bones", run: arm(tool === "bone" ? "select" : "bone") },
    { keys: "P", label: "Hang the selection from a bone", run: () => commands.pickParent() },
    { keys: "I", label: "Add IK to the selected bones", run: () => commands.addConstraint("ik") },
    ...(tool === "select" ? restacking : []),
    ...(tool === "bone" || request.value
      ? [{ keys: "Escape", label: "End the tool", run: arm("select") }]
      : []),
  ]);
  return (
    <>
      <IconButton
        icon={MousePointer2}
        label="Select"
        keys="V"
        pressed={tool === "select"}
        onClick={arm("select")}
      />
      <IconButton icon={Bone} label="Draw bones" keys="B" pressed={tool === "bone"} onClick={arm("bone")} />
      <IconButton
        icon={ImageOff}
        label="Leave pictures in place when a bone moves"
        pressed={keepsPictures.value}
        onClick={flip(keepsPictures)}
      />
      <IconButton
        icon={GitFork}
        label="Leave child bones in place when a bone moves"
        pressed={keepsChildren.value}
        onClick={flip(keepsChildren)}
      />
      <span class="divider" />
    </>
  );
}
