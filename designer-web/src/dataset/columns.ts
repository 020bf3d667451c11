import type { Column } from "../api/types";

export function newColumn(name: string, type: string): Column {
  return { name, type, key: false, notNull: false, storage: "TEXT", redefined: false, holds: "FIELD", optional: false };
}

/** The columns as a table would have them, without what only a file needs. */
export function tableColumns(columns: Column[]): Column[] {
  return columns.map(({ name, type, key, notNull, description }) => ({
    ...newColumn(name, type),
    key,
    notNull,
    description,
  }));
}
