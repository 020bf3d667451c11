import type { Icon } from "@tabler/icons-react";

/** How a kind of object, step or task is shown. The tone is a colour of the theme. */
export interface Look {
  label: string;
  icon: Icon;
  tone: string;
}

export function KindIcon({ look, size = 16, tile }: { look: Look; size?: number; tile?: boolean }) {
  const side = tile ? size + 12 : size;
  const style = {
    width: side,
    height: side,
    "--tone-dark": `var(--mantine-color-${look.tone}-8)`,
    "--tone-light": `var(--mantine-color-${look.tone}-4)`,
  };
  return (
    <span className="kind-icon" data-tile={tile} style={style} aria-hidden>
      <look.icon size={size} />
    </span>
  );
}
