import { Menu } from "@mantine/core";
import { IconCopy, IconCursorText, IconLink, IconTrash } from "@tabler/icons-react";
import type { Address } from "./address";
import { CopyObject, DeleteObject, openDialog, RenameObject, Usage } from "./dialogs";

/** What can be done to any object, as items of a menu. */
export function ObjectMenuItems({ address }: { address: Address }) {
  const item = (label: string, Picture: typeof IconCopy, Dialog: typeof Usage, title = `${label} ${address.name}`) => (
    <Menu.Item
      fz="xs"
      leftSection={<Picture size={14} />}
      onClick={() => openDialog(title, <Dialog address={address} />)}
    >
      {label}
    </Menu.Item>
  );
  return (
    <>
      {item("Rename", IconCursorText, RenameObject)}
      {item("Copy", IconCopy, CopyObject)}
      {item("Where used", IconLink, Usage, `What uses ${address.name}`)}
      {item("Delete", IconTrash, DeleteObject)}
    </>
  );
}
