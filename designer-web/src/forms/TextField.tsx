import { Autocomplete, PasswordInput, Select, Textarea, TextInput } from "@mantine/core";
import { useObjects } from "../api/objects";
import { CodeEditor } from "../code/CodeEditor";
import { same } from "../names";
import { referenceTo } from "../objects/address";
import { type FieldProps, useWrapper } from "./Field";
import { useFormScope } from "./scope";
import { TypeInput } from "./TypeInput";

/** A text, edited as its hint says. Left empty, an optional one is not set. */
export function TextField(props: FieldProps<string>) {
  const { hint, label, problems, wrapper } = useWrapper(props);
  const { folder, readable, choices } = useFormScope();
  const objects = useObjects();
  const value = props.value ?? "";
  const set = (text: string | null) => props.onChange(text || (props.required ? "" : undefined));
  const common = { ...wrapper, placeholder: hint.placeholder, className: hint.wide ? "wide" : undefined };

  const offered = hint.names
    ? objects
        .filter((object) => hint.names?.includes(object.kind))
        .toSorted((a, b) => Number(same(b.folder, folder)) - Number(same(a.folder, folder)))
        .map((object) => referenceTo(object, folder))
    : hint.as && choices?.[hint.as];
  if (offered) {
    return (
      <Select
        {...common}
        searchable
        selectFirstOptionOnChange
        clearable={!props.required}
        clearButtonProps={{ "aria-label": `Clear ${label}` }}
        allowDeselect={false}
        limit={200}
        nothingFoundMessage="Nothing to choose"
        data={[...new Set([...offered, ...(value ? [value] : [])])]}
        value={value || null}
        onChange={set}
      />
    );
  }
  if (hint.choices) return <Suggesting {...props} choices={hint.choices} />;

  switch (hint.as) {
    case "expression":
    case "sql":
      return (
        <div className="wide">
          <CodeEditor
            label={label}
            hideLabel={props.cell !== undefined}
            description={props.cell ? undefined : hint.help}
            placeholder={hint.placeholder}
            language={hint.as}
            minLines={props.cell ? 1 : 2}
            readable={readable}
            problems={problems}
            value={value}
            onChange={set}
          />
        </div>
      );
    case "type":
      return <TypeInput {...wrapper} value={value} onChange={set} />;
    case "lines":
      return (
        <Textarea
          {...common}
          className="wide"
          autosize
          value={value}
          onChange={(event) => set(event.currentTarget.value)}
        />
      );
    case "password":
      return (
        <PasswordInput
          {...common}
          autoComplete="new-password"
          value={value}
          onChange={(event) => set(event.currentTarget.value)}
        />
      );
    default:
      return (
        <TextInput {...common} spellCheck={false} value={value} onChange={(event) => set(event.currentTarget.value)} />
      );
  }
}

/** Free text with suggestions. Values that cannot be seen, such as a tab or the empty text, go by their names. */
function Suggesting({ choices, ...props }: FieldProps<string> & { choices: Record<string, string> }) {
  const { hint, wrapper } = useWrapper(props);
  const shown = (value: string) => (value.trim() ? value : (choices[value] ?? value));
  const values = Object.keys(choices);
  return (
    <Autocomplete
      {...wrapper}
      placeholder={hint.placeholder}
      data={values.map(shown)}
      filter={values.length < 10 ? ({ options }) => options : undefined}
      limit={50}
      value={props.value === undefined ? "" : shown(props.value)}
      onChange={(typed) => props.onChange(values.find((value) => shown(value) === typed) ?? (typed || undefined))}
    />
  );
}
