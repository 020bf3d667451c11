import { Button, Group, Modal, SimpleGrid, Text } from "@mantine/core";
import { type Stored, useVersion } from "../api/objects";
import type { Definition } from "../api/types";
import { Failed, Waiting } from "../ui/feedback";
import type { Address } from "./address";
import { Difference } from "./Difference";
import type { Draft } from "./drafts";
import { merged } from "./merge";

interface Props {
  address: Address;
  draft: Draft;
  theirs: Stored;
  /** Saves this as the version after theirs. */
  onSave: (value: Definition) => void;
  onTakeTheirs: () => void;
  onClose: () => void;
}

export function ConflictDialog({ address, draft, theirs, onSave, onTakeTheirs, onClose }: Props) {
  const { data: base, error } = useVersion(address, draft.base);
  const both = base && merged(base.definition, draft.value, theirs.definition);
  const side = (title: string, after: Definition) => (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section aria-label={title} className="scroll" style={{ maxHeight: "52vh" }} tabIndex={0}>
      <Text size="sm" fw={600} mb={8}>
        {title}
      </Text>
      {base ? <Difference before={base.definition} after={after} /> : !error && <Waiting />}
    </section>
  );
  return (
    <Modal opened onClose={onClose} size={860} title={`${address.name} was changed while you were editing`}>
      <Text size="sm" mb="md">
        {theirs.author} saved version {theirs.version} after you started from version {draft.base}.{" "}
        {both
          ? "Your edits touch different things, so both can be kept."
          : "Whichever you keep, their version stays in the history."}
      </Text>
      <Failed error={error} />
      <SimpleGrid cols={2} spacing="xl">
        {side("Their changes", theirs.definition)}
        {side("Your changes", draft.value)}
      </SimpleGrid>
      <Group justify="end" gap="xs" mt="xl">
        <Button variant="default" onClick={onTakeTheirs}>
          Take theirs
        </Button>
        <Button variant={both ? "default" : "filled"} onClick={() => onSave(draft.value)}>
          Save mine over theirs
        </Button>
        {both && <Button onClick={() => onSave(both)}>Keep both</Button>}
      </Group>
    </Modal>
  );
}
