import { NativeSelect } from "@mantine/core";
import { useEffect, useEffectEvent, useState } from "react";
import type { Port } from "../api/types";
import type { RowsColumn } from "../forms/Rows";
import { TypeInput } from "../forms/TypeInput";
import { same } from "../names";
import { NameInput } from "../ui/NameInput";

const DIRECTIONS: Record<Port["direction"], string> = {
  THROUGH: "In and out",
  INPUT: "Input",
  OUTPUT: "Output",
  VARIABLE: "Variable",
};

/** The cells that every table of ports starts with. */
export function portColumns(
  all: Port[],
  directions: Port["direction"][],
  set: (old: Port, now: Port) => void,
): RowsColumn<Port>[] {
  const clashes = (port: Port, name: string) =>
    all.some((other) => {
      const apart = [port.direction, other.direction].sort().join() === "INPUT,OUTPUT";
      return other !== port && same(other.name, name) && !apart;
    });
  return [
    {
      head: "Port",
      cell: (port) => (
        <NameInput
          aria-label={`Name of ${port.name}`}
          value={port.name}
          refuse={(name) => (clashes(port, name) ? "Another port has this name" : undefined)}
          onRename={(name) => set(port, { ...port, name })}
        />
      ),
    },
    {
      head: "Type",
      width: 106,
      cell: (port) => (
        <TypeInput
          aria-label={`Type of ${port.name}`}
          value={port.type}
          onChange={(type) => set(port, { ...port, type })}
        />
      ),
    },
    {
      head: "Direction",
      width: 98,
      cell: (port) => (
        <NativeSelect
          aria-label={`Direction of ${port.name}`}
          data={[...new Set([...directions, port.direction])].map((value) => ({ value, label: DIRECTIONS[value] }))}
          value={port.direction}
          onChange={(event) => {
            const direction = event.currentTarget.value as Port["direction"];
            const computed = direction === "OUTPUT" || direction === "VARIABLE";
            set(port, { ...port, direction, expression: computed ? port.expression : undefined });
          }}
        />
      ),
    },
  ];
}

/** The open row of a table of ports, which follows each request to go to a port. */
export function useOpenPort(ports: Port[], focus: { port: string } | undefined, initial?: number) {
  const opened = useState(initial);
  const follow = useEffectEvent((name: string) => {
    const index = ports.findIndex((port) => same(port.name, name));
    if (index >= 0) opened[1](index);
  });
  useEffect(() => focus && follow(focus.port), [focus]);
  return opened;
}
