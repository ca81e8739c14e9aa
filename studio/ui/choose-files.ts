/** Shows the system's file picker. It gives no files if that is cancelled. */
export function chooseFiles(settings: {
  readonly multiple?: boolean;
  readonly accept?: string;
}): Promise<File[]> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", ...settings });
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.oncancel = () => resolve([]);
    input.click();
  });
}
