import {
  IconDatabaseExport,
  IconDatabaseImport,
  IconFunction,
  IconHierarchy2,
  IconPlugConnected,
  IconPuzzle,
  IconRecycle,
  IconSchema,
  IconSettingsBolt,
  IconSubtask,
} from "@tabler/icons-react";
import type { ObjectKind } from "../api/types";
import type { Look } from "../ui/KindIcon";

/** In the order in which a job is built. The prefix starts a new object's name. */
export const KINDS: Record<ObjectKind, Look & { prefix: string }> = {
  connection: { label: "Connection", icon: IconPlugConnected, tone: "cyan", prefix: "" },
  source: { label: "Source", icon: IconDatabaseExport, tone: "teal", prefix: "" },
  target: { label: "Target", icon: IconDatabaseImport, tone: "indigo", prefix: "T_" },
  transformation: { label: "Transformation", icon: IconRecycle, tone: "gray", prefix: "" },
  function: { label: "Function", icon: IconFunction, tone: "gray", prefix: "" },
  mapplet: { label: "Mapplet", icon: IconPuzzle, tone: "gray", prefix: "mplt_" },
  mapping: { label: "Mapping", icon: IconSchema, tone: "blue", prefix: "m_" },
  session: { label: "Session", icon: IconSettingsBolt, tone: "orange", prefix: "s_" },
  worklet: { label: "Worklet", icon: IconSubtask, tone: "grape", prefix: "wl_" },
  workflow: { label: "Workflow", icon: IconHierarchy2, tone: "violet", prefix: "wf_" },
};

export const KIND_ORDER = Object.keys(KINDS) as ObjectKind[];
