import { useEffect, useState } from "react";
import { answer, api } from "../api/client";
import type { Api } from "../api/types";

export interface LogFilter {
  level: Api["LogLevel"];
  task?: string;
  search: string;
}

const PAGE = 500;
const MOST_LINES = 20_000;
const POLL_MS = 1000;

/** Some lines in a row. It drops those at the far end when it grows too long. */
type Window = Api["LogPage"] & {
  /** It reached the log's end when it was last extended. */
  atEnd: boolean;
  /** What it gains at its end is newly written, rather than a page that the reader scrolled to. */
  tailing?: boolean;
};

function extended(old: Window, page: Api["LogPage"], forward: boolean): Window {
  const all = forward ? [...old.lines, ...page.lines] : [...page.lines, ...old.lines];
  if (forward) {
    const lines = all.slice(-MOST_LINES);
    const start = lines.length < all.length ? (lines[0]?.offset ?? 0) : old.start;
    return { ...page, lines, start, atEnd: page.lines.length < PAGE, tailing: old.atEnd || old.tailing };
  }
  const dropped = all[MOST_LINES];
  return { ...page, lines: all.slice(0, MOST_LINES), end: dropped?.offset ?? old.end, atEnd: old.atEnd && !dropped };
}

interface Reading {
  filter: LogFilter;
  /** The offset to read on from; the log's last lines if not given. */
  from?: number;
  /** The run is going, so its log may grow. */
  growing: boolean;
  /** The ends of the window that the reader is close to. */
  near: { start: boolean; end: boolean };
}

/** A window on a log of any length. The filter and `from` must stay the same; mount again to change them. */
export function useLog(id: number, { filter: { level, task, search }, from, growing, near }: Reading) {
  const [window, setWindow] = useState<Window>();
  const [error, setError] = useState<Error | null>(null);
  // Lines may come between the last poll and the run's end, so only a read that began after the end is final.
  const [final, setFinal] = useState(false);

  const backward = window !== undefined && near.start && window.start > 0;
  const forward = !window || (near.end && !(window.atEnd && final));
  useEffect(() => {
    if (!backward && !forward) return;
    const abort = new AbortController();
    const place = !window ? { after: from } : backward ? { before: window.start } : { after: window.end };
    const read = async () => {
      const query = { level, task, search, limit: PAGE, ...place };
      const page = await answer(
        api.GET("/api/runs/{id}/log", { params: { path: { id }, query }, signal: abort.signal }),
      );
      if (abort.signal.aborted) return;
      setWindow(
        window ? extended(window, page, !backward) : { ...page, atEnd: from === undefined || page.lines.length < PAGE },
      );
      if (!backward) setFinal(!growing);
      setError(null);
    };
    const idle = error || (!backward && growing && window?.atEnd);
    const timer = setTimeout(
      () => read().catch((failure) => abort.signal.aborted || setError(failure)),
      idle ? POLL_MS : 0,
    );
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }, [id, level, task, search, from, growing, window, error, backward, forward]);

  return { window, error };
}
