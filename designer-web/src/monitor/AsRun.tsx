import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useHistory, useVersion } from "../api/objects";
import type { DefinitionOf, ObjectKind } from "../api/types";
import { type Address, pathOf } from "../objects/address";
import { Panel } from "../ui/Page";

interface Props<Kind extends ObjectKind> {
  address: Address & { kind: Kind };
  /** When the run started. */
  started: string;
  children: (definition: DefinitionOf<Kind>) => ReactNode;
}

/** Frames a drawing of the version that a run used, which need not be today's. */
export function AsRun<Kind extends ObjectKind>({ address, started, children }: Props<Kind>) {
  const versions = useHistory(address).data;
  const used = versions?.find(({ savedAt }) => Date.parse(savedAt) <= Date.parse(started))?.version;
  const definition = useVersion(address, used).data?.definition as DefinitionOf<Kind> | undefined;
  if (versions && used === undefined) return null;
  const note = (
    <>
      {used && (
        <Text size="xs" c="dimmed">
          Version {used}
          {used !== versions?.[0]?.version && ", changed since"}
        </Text>
      )}
      <Link className="link" to={pathOf(address)}>
        Open in the designer
      </Link>
    </>
  );
  return (
    <Panel title={address.name} actions={note}>
      <div className="drawing">{definition && children(definition)}</div>
    </Panel>
  );
}
