const TAIL = 9;

/** A name that, where it does not fit, loses its middle: those of one project often differ only at their ends. */
export function LongName({ name }: { name: string }) {
  const letters = [...name];
  if (letters.length <= 2 * TAIL) return <span className="clip">{name}</span>;
  return (
    <span style={{ display: "flex", minWidth: 0, whiteSpace: "pre" }}>
      <span className="clip">{letters.slice(0, -TAIL).join("")}</span>
      {letters.slice(-TAIL).join("")}
    </span>
  );
}
