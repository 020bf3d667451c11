import { namesIn, tokens } from "../code/tokens";
import { quoted } from "../names";

/** One comparison of a lookup's or a join's condition. */
export interface Match {
  column: string;
  relation: string;
  value: string;
}

export const RELATIONS = ["=", "!=", "<", "<=", ">", ">="];

/** Undefined where the condition is more than COLUMN RELATION EXPRESSION joined by AND. */
export function parseMatches(condition: string): Match[] | undefined {
  if (!condition.trim()) return [];
  const parts = [""];
  let depth = 0;
  for (const token of tokens(condition)) {
    depth += Number(token.text === "(") - Number(token.text === ")");
    const word = depth === 0 && token.kind !== "string" ? token.text.toUpperCase() : "";
    if (token.kind === "comment" || word === "OR") return undefined;
    if (word === "AND") parts.push("");
    else parts.push(parts.pop() + token.text);
  }
  const matches = parts.map((part) => {
    const [, left = "", relation, value = ""] =
      /^\s*("(?:[^"]|"")*"|[^\s<>=!^(]+)\s*(<=|>=|<>|!=|\^=|=|<|>) ?(.*)$/s.exec(part) ?? [];
    const [column] = namesIn(left);
    if (column === undefined || !relation || tokens(left).length > 1) return undefined;
    return { column, relation: RELATIONS.includes(relation) ? relation : "!=", value: value.trim() };
  });
  return matches.every((match) => match !== undefined) ? matches : undefined;
}

export function writeMatches(matches: Match[]): string {
  return matches.map(({ column, relation, value }) => `${quoted(column)} ${relation} ${value}`).join(" AND ");
}
