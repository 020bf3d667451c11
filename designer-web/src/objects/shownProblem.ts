import { createContext, useContext, useEffect, useEffectEvent } from "react";
import type { Problem } from "../api/types";

/** The problem that was last clicked in the page's head. */
export const ShownProblemContext = createContext<Problem | undefined>(undefined);

export function useShownProblem(goTo: (problem: Problem) => void) {
  const problem = useContext(ShownProblemContext);
  const go = useEffectEvent(goTo);
  useEffect(() => {
    if (problem) go(problem);
  }, [problem]);
}
