import { useSyncExternalStore } from "react";
import type { Definition } from "../api/types";

/** Unsaved work on an object. */
export interface Draft {
  /** The version that the edits started from. A save fails if the object has moved on since. */
  base: number;
  value: Definition;
  dirty: boolean;
  past: Definition[];
  future: Definition[];
}

const MOST_UNDONE = 200;
const drafts = new Map<string, Draft | undefined>();
const listeners = new Set<() => void>();
const unprotected = new Set<string>();
let owner = "";

/** Drafts are kept for each user of this browser. */
export function setDraftOwner(user: string) {
  if (user !== owner) drafts.clear();
  owner = user;
}

const storageKey = (key: string) => `draft:${owner}:${key}`;

export function getDraft(key: string): Draft | undefined {
  if (!drafts.has(key)) {
    const kept = localStorage.getItem(storageKey(key));
    drafts.set(key, kept ? { ...JSON.parse(kept), dirty: true, past: [], future: [] } : undefined);
  }
  return drafts.get(key);
}

export function setDraft(key: string, draft: Draft | undefined) {
  drafts.set(key, draft);
  unprotected.delete(key);
  localStorage.removeItem(storageKey(key));
  if (draft?.dirty) {
    try {
      // A connection may hold a password, in its URL too, so it never goes to the disk.
      if (draft.value.kind === "connection") unprotected.add(key);
      else localStorage.setItem(storageKey(key), JSON.stringify({ base: draft.base, value: draft.value }));
    } catch {
      unprotected.add(key);
    }
  }
  for (const listener of listeners) listener();
}

addEventListener("beforeunload", (event) => unprotected.size > 0 && event.preventDefault());

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const useDraft = (key: string) => useSyncExternalStore(subscribe, () => getDraft(key));

export const useIsDirty = (key: string) => useSyncExternalStore(subscribe, () => getDraft(key)?.dirty ?? false);

/** With `merge`, one undo takes back this edit and the one before it, as for the letters of a word. */
export function edited(draft: Draft, value: Definition, merge: boolean): Draft {
  const past = merge && draft.past.length > 0 ? draft.past : [...draft.past.slice(-MOST_UNDONE), draft.value];
  return { ...draft, value, past, future: [] };
}

export function undone(draft: Draft): Draft {
  const value = draft.past.at(-1);
  return value ? { ...draft, value, past: draft.past.slice(0, -1), future: [...draft.future, draft.value] } : draft;
}

export function redone(draft: Draft): Draft {
  const value = draft.future.at(-1);
  return value ? { ...draft, value, past: [...draft.past, draft.value], future: draft.future.slice(0, -1) } : draft;
}
