import { Button, Highlight, NativeSelect, SegmentedControl, TextInput } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { IconArrowBarToDown, IconArrowBarToUp, IconDownload, IconSearch } from "@tabler/icons-react";
import { useVirtualizer } from "@tanstack/react-virtual";
import { useCallback, useLayoutEffect, useRef, useState } from "react";
import { Failed, Waiting } from "../ui/feedback";
import { IconButton } from "../ui/IconButton";
import { clock, moment } from "../ui/time";
import type { RunDetail } from "./api";
import { isActive } from "./status";
import { useAddress } from "./useAddress";
import { type LogFilter, useLog } from "./useLog";

const LEVELS: { value: LogFilter["level"]; label: string }[] = [
  { value: "DEBUG", label: "All" },
  { value: "WARN", label: "Warnings" },
  { value: "ERROR", label: "Errors" },
];

/** The next page is read when the view is this few lines from an end of the window. */
const MARGIN = 100;
const NONE: never[] = [];

export function Log({ run, tasks }: RunDetail) {
  const [get, set] = useAddress();
  const [typed, setTyped] = useState("");
  const [search] = useDebouncedValue(typed, 250);
  const task = get("task");
  const level = LEVELS.find(({ value }) => value === get("level"))?.value ?? "DEBUG";
  const [jump, setJump] = useState<{ from?: number; count: number }>({ count: 0 });
  const go = (from?: number) => setJump({ from, count: jump.count + 1 });
  const filter = { level, task, search };
  return (
    <div className="panel log">
      <header>
        <TextInput
          type="search"
          aria-label="Search the log"
          placeholder="Search the whole log"
          w={260}
          leftSection={<IconSearch size={14} />}
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
        <SegmentedControl aria-label="Level" data={LEVELS} value={level} onChange={(level) => set({ level })} />
        <NativeSelect
          aria-label="Task"
          maw={260}
          data={[{ value: "", label: "All tasks" }, ...tasks.map(({ path }) => path)]}
          value={task ?? ""}
          onChange={(event) => set({ task: event.currentTarget.value })}
        />
        <div className="fill" />
        <IconButton label="Go to the start" icon={IconArrowBarToUp} onClick={() => go(0)} />
        <IconButton label="Go to the end" icon={IconArrowBarToDown} onClick={() => go()} />
        <Button
          component="a"
          variant="default"
          leftSection={<IconDownload size={14} />}
          download
          href={`/api/runs/${run.id}/log.txt?${new URLSearchParams(task ? { task } : {})}`}
        >
          Download
        </Button>
      </header>
      <Lines
        key={JSON.stringify([filter, jump])}
        id={run.id}
        filter={filter}
        from={jump.from}
        growing={isActive(run.status)}
      />
    </div>
  );
}

function Lines({ id, ...reading }: { id: number; filter: LogFilter; from?: number; growing: boolean }) {
  const [near, setNear] = useState({ start: false, end: true });
  const { window, error } = useLog(id, { ...reading, near });
  const lines = window?.lines ?? NONE;
  const frame = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: lines.length,
    getScrollElement: () => frame.current,
    getItemKey: useCallback((index: number) => lines[index]?.offset ?? -1, [lines]),
    estimateSize: () => 22,
    overscan: 20,
    anchorTo: "end",
    followOnAppend: reading.growing || reading.from === undefined,
    scrollEndThreshold: 30,
    onChange: ({ range, options }) => {
      if (!range) return;
      const next = { start: range.startIndex < MARGIN, end: range.endIndex > options.count - MARGIN };
      setNear((old) => (old.start === next.start && old.end === next.end ? old : next));
    },
  });
  const opensAtEnd = window !== undefined && reading.from === undefined;
  useLayoutEffect(() => {
    if (opensAtEnd) list.scrollToEnd();
  }, [opensAtEnd, list]);

  return (
    <>
      <Failed error={error} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div ref={frame} className="log-lines mono" role="log" aria-label="Log" aria-live="off" tabIndex={0}>
        {!window && !error && <Waiting />}
        {window && lines.length === 0 && <p className="nothing">No line matches.</p>}
        <div style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, key, start }) => {
            const line = lines[index];
            return (
              line && (
                <div
                  key={key}
                  ref={list.measureElement}
                  data-index={index}
                  data-level={line.level}
                  className="log-line"
                  style={{ top: start }}
                >
                  <time className="quiet" title={moment(line.time)}>
                    {clock(line.time)}
                  </time>
                  <span className="log-level">{line.level}</span>
                  <span className="quiet clip" title={line.task}>
                    {line.task}
                  </span>
                  <Highlight inherit component="span" className="prose" highlight={reading.filter.search}>
                    {line.message}
                  </Highlight>
                </div>
              )
            );
          })}
        </div>
      </div>
    </>
  );
}
