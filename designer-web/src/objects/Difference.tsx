import { Badge, Group, Stack, Text } from "@mantine/core";
import { diffWordsWithSpace } from "diff";
import type { Definition } from "../api/types";
import { type Change, changes } from "./changes";

const MOST_SHOWN = 300;

export function Difference({ before, after }: { before: Definition; after: Definition }) {
  const all = changes(before, after);
  return (
    <Stack gap={10} role="list" aria-label="Differences">
      {all.slice(0, MOST_SHOWN).map((change, index) => (
        <Changed key={index} {...change} />
      ))}
      {(all.length === 0 || all.length > MOST_SHOWN) && (
        <Text role="listitem" size="xs" c="dimmed">
          {all.length === 0 ? "No differences." : `And ${all.length - MOST_SHOWN} more.`}
        </Text>
      )}
    </Stack>
  );
}

function Changed({ place, before, after }: Change) {
  const [verb, color] =
    before === undefined ? ["Added", "green"] : after === undefined ? ["Removed", "red"] : ["Changed", "blue"];
  const parts = diffWordsWithSpace(before ?? "", after ?? "");
  const tint = (tone: string) => ({
    background: `var(--mantine-color-${tone}-light)`,
    textDecoration: tone === "red" ? undefined : "none",
  });
  return (
    <Group role="listitem" gap={8} align="start" wrap="nowrap">
      <Badge color={color} variant="light" size="sm" tt="none" w={72} flex="none">
        {verb}
      </Badge>
      <div style={{ minWidth: 0 }}>
        <Text size="xs" fw={500}>
          {place.join(" › ")}
        </Text>
        <div className="mono" style={{ whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
          {parts.map(({ value, added, removed }, index) => {
            const Tag = added ? "ins" : removed ? "del" : "span";
            return (
              <Tag key={index} style={added ? tint("green") : removed ? tint("red") : undefined}>
                {value}
              </Tag>
            );
          })}
        </div>
      </div>
    </Group>
  );
}
