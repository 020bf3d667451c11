import { createContext, useContext } from "react";
import type { Problem } from "../api/types";
import type { Readable } from "../code/language";
import { same } from "../names";
import type { Hint } from "./hints";

/** What the fields of a form can offer, and what is wrong with them. */
export interface FormScope {
  folder: string;
  readable?: Readable[];
  choices?: Partial<Record<NonNullable<Hint["as"]>, string[]>>;
  problems?: Problem[];
}

export const FormScopeContext = createContext<FormScope>({ folder: "" });

export const useFormScope = () => useContext(FormScopeContext);

export function problemsAt(problems: Problem[] | undefined, place: string): Problem[] {
  return problems?.filter((problem) => problem.port !== undefined && same(problem.port, place)) ?? [];
}
