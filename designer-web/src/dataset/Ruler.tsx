import { Text } from "@mantine/core";
import { type KeyboardEvent, type MouseEvent, useRef, useState } from "react";
import { useRecords } from "../api/data";
import type { Api, Column } from "../api/types";
import { addBreak, breaksOf, moveBreak, type Placed, place, reachable, removeBreak } from "./breaks";
import "./ruler.css";

interface Props {
  file?: string;
  format: Api["FixedWidth"];
  columns: Column[];
  onChange: (columns: Column[]) => void;
}

const SPARE = 12;

/** The first records of a fixed-width file under a scale, with a line at each break between columns. */
export function Ruler({ file, format, columns, onChange }: Props) {
  const { data: records = [], error } = useRecords(file, format);
  const sheet = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState<number>();
  const [drag, setDrag] = useState<{ from: number; to: number }>();
  const saved = place(columns);
  if (!saved) {
    return (
      <Text size="xs" c="dimmed" className="bar">
        Give every column a width to use the ruler.
      </Text>
    );
  }

  const shown = drag ? moveBreak(saved, drag.from, drag.to) : saved;
  const breaks = breaksOf(shown);
  const length = Math.max(60, ...breaksOf(saved), ...records.map((record) => [...record].length)) + SPARE;
  const set = (next: Placed[]) => onChange([...next, ...columns.filter((column) => column.holds !== "FIELD")]);
  const positionOf = (event: MouseEvent) => {
    const { left = 0, width = 1 } = sheet.current?.getBoundingClientRect() ?? {};
    return Math.round(((event.clientX - left) / width) * length);
  };
  const stepOf = ({ key, shiftKey }: KeyboardEvent) =>
    (Number(key === "ArrowRight") - Number(key === "ArrowLeft")) * (shiftKey ? 10 : 1);

  return (
    <section className="ruler" aria-label="Ruler">
      <Text size="xs" c={error ? "var(--mantine-color-error)" : "dimmed"} px={14} py={6}>
        {error?.message ??
          "Click to add a break, drag one to move it, and double-click it to remove it. By keyboard: arrows, Enter and Delete."}
      </Text>
      <div className="ruler-scroll">
        <div ref={sheet} className="ruler-sheet" style={{ width: `${length}ch` }}>
          <div
            className="ruler-surface"
            role="slider"
            tabIndex={0}
            aria-label="Position for a new break"
            aria-valuemin={1}
            aria-valuemax={length}
            aria-valuenow={cursor ?? 1}
            onPointerMove={(event) => setCursor(positionOf(event))}
            onPointerLeave={() => setCursor(undefined)}
            onBlur={() => setCursor(undefined)}
            onClick={(event) => set(addBreak(saved, positionOf(event)))}
            onKeyDown={(event) => {
              if (event.key === "Enter") set(addBreak(saved, cursor ?? 1));
              if (stepOf(event) === 0) return;
              event.preventDefault();
              setCursor(Math.min(length, Math.max(1, (cursor ?? 0) + stepOf(event))));
            }}
          >
            <div className="ruler-names">
              {shown.map((column) => (
                <div key={column.name} style={{ left: `${column.offset}ch`, width: `${column.width}ch` }}>
                  <span className="clip">{column.name}</span>
                </div>
              ))}
            </div>
            <div className="ruler-scale">
              {Array.from({ length: Math.floor(length / 10) }, (_, tens) => (
                <div key={tens}>
                  <span>{10 * (tens + 1)}</span>
                </div>
              ))}
            </div>
            {records.map((record, line) => (
              <div key={line} className="ruler-record">
                {/* Wide letters must not push the rest of the line off the scale. */}
                {[...record.matchAll(/[ -~]+|./gsu)].map(([part], index) =>
                  /[ -~]/.test(part) ? part : <i key={index}>{part}</i>,
                )}
              </div>
            ))}
          </div>
          {cursor !== undefined && !drag && (
            <div className="ruler-cursor" style={{ left: `${cursor}ch` }}>
              <span>{cursor}</span>
            </div>
          )}
          {breaks.map((at, index) => (
            <div
              key={index}
              className="ruler-break"
              style={{ left: `${at}ch` }}
              role="slider"
              tabIndex={0}
              aria-label={`Break ${index + 1}`}
              aria-valuemin={1}
              aria-valuemax={length}
              aria-valuenow={at}
              title={`After ${at}`}
              onPointerDown={(event) => {
                event.currentTarget.setPointerCapture(event.pointerId);
                setDrag({ from: at, to: at });
              }}
              onPointerMove={(event) =>
                drag && setDrag({ ...drag, to: reachable(saved, drag.from, positionOf(event)) })
              }
              onPointerUp={() => {
                if (drag && drag.to !== drag.from) set(shown);
                setDrag(undefined);
              }}
              onDoubleClick={() => set(removeBreak(saved, at))}
              onKeyDown={(event) => {
                if (event.key === "Delete" || event.key === "Backspace") set(removeBreak(saved, at));
                if (stepOf(event) === 0) return;
                event.preventDefault();
                set(moveBreak(saved, at, at + stepOf(event)));
              }}
            />
          ))}
        </div>
      </div>
    </section>
  );
}
