import { useEffect, useState } from "react";

const two = (number: number) => String(number).padStart(2, "0");

/** In the browser's zone, as is every time on a page. */
export function clock(time: string | number, seconds = true): string {
  const date = new Date(time);
  return [date.getHours(), date.getMinutes(), ...(seconds ? [date.getSeconds()] : [])].map(two).join(":");
}

export function day(time: string | number): string {
  const date = new Date(time);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  return date.toLocaleDateString("en", { month: "short", day: "numeric", year });
}

export const moment = (time: string | number) => `${day(time)}, ${clock(time)}`;

export function duration(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  if (milliseconds < 1000) return `${Math.max(0, Math.round(milliseconds))} ms`;
  if (seconds < 10) return `${(milliseconds / 1000).toFixed(1)} s`;
  if (seconds < 60) return `${seconds} s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${two(seconds % 60)} s`;
  if (seconds < 172_800) return `${Math.floor(seconds / 3600)} h ${two(Math.floor(seconds / 60) % 60)} min`;
  return `${Math.round(seconds / 86_400)} days`;
}

/** The time, which moves on while `ticking`. */
export function useNow(ticking = true, everyMs = 1000): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (!ticking) return;
    const timer = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [ticking, everyMs]);
  return now;
}

export function When({ time }: { time: string | undefined }) {
  return (
    time && (
      <time dateTime={time} title={new Date(time).toString()}>
        {moment(time)}
      </time>
    )
  );
}
