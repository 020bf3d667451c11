import { ActionIcon, type ActionIconProps, type ElementProps, Tooltip } from "@mantine/core";
import type { Icon } from "@tabler/icons-react";
import type { Ref } from "react";

interface Props extends ActionIconProps, ElementProps<"button", keyof ActionIconProps> {
  label: string;
  icon: Icon;
  keys?: string;
  ref?: Ref<HTMLButtonElement>;
}

export function IconButton({ label, icon: Picture, keys, ...rest }: Props) {
  return (
    <Tooltip label={keys ? `${label} (${keys})` : label}>
      <ActionIcon aria-label={label} bg={rest.disabled ? "transparent" : undefined} {...rest}>
        <Picture size={16} />
      </ActionIcon>
    </Tooltip>
  );
}
