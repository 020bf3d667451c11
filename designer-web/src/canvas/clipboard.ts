import { useWindowEvent } from "@mantine/hooks";
import { isTyping } from "../objects/useEditing";

/** Ctrl+C and Ctrl+V for what is selected on a canvas. It goes by the system's clipboard, so also between windows. */
export function useCopyPaste<T>(what: string, copy: () => T | undefined, paste: (copied: T) => void) {
  const type = `application/x-penstock-${what}`;
  useWindowEvent("copy", (event) => {
    const copied = isTyping() || getSelection()?.toString() ? undefined : copy();
    if (copied === undefined) return;
    event.clipboardData?.setData(type, JSON.stringify(copied));
    event.preventDefault();
  });
  useWindowEvent("paste", (event) => {
    const copied = event.clipboardData?.getData(type);
    if (copied && !isTyping()) paste(JSON.parse(copied));
  });
}
