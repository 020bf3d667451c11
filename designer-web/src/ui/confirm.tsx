import { Text } from "@mantine/core";
import { DialogForm, openDialog } from "../objects/dialogs";

/** Asks before something that cannot be undone. */
export function confirm(action: string, subject: string, consequence: string, run: () => Promise<unknown>) {
  openDialog(
    `${action} ${subject}?`,
    <DialogForm danger {...{ action, run }}>
      <Text size="sm">{consequence}</Text>
    </DialogForm>,
  );
}
