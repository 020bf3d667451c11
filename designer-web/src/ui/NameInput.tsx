import { TextInput, type TextInputProps } from "@mantine/core";
import { useState } from "react";

interface Props extends Omit<TextInputProps, "value" | "onChange"> {
  value: string;
  /** Why a name cannot be used, if it cannot. */
  refuse?: (name: string) => string | undefined;
  onRename: (name: string) => void;
}

/** Takes a name on Enter or on leaving, since links follow a name and must never see half of one. */
export function NameInput({ value, refuse, onRename, error, ...rest }: Props) {
  const [typed, setTyped] = useState<string>();
  const name = typed?.trim();
  const refusal = name === undefined || name === value ? undefined : name === "" ? "Give a name" : refuse?.(name);
  const finish = () => {
    if (name && name !== value && !refusal) onRename(name);
    setTyped(undefined);
  };
  return (
    <TextInput
      {...rest}
      spellCheck={false}
      value={typed ?? value}
      error={refusal ?? error}
      onChange={(event) => setTyped(event.currentTarget.value)}
      onBlur={finish}
      onKeyDown={(event) => {
        if (event.key === "Enter" && !refusal) finish();
        if (event.key === "Escape") setTyped(undefined);
      }}
    />
  );
}
