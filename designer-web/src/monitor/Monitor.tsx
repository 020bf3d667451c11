import {
  IconBell,
  IconBookmark,
  IconCalendarTime,
  IconLayoutDashboard,
  IconListDetails,
  IconRoute,
  IconSitemap,
} from "@tabler/icons-react";
import { type RouteObject, useParams } from "react-router";
import { useRole } from "../shell/me";
import { Sided, type SideLink } from "../ui/Page";
import { AlertsPage } from "./AlertsPage";
import { LiveRuns, useEvents } from "./live";
import { OverviewPage } from "./OverviewPage";
import { RunPage } from "./RunPage";
import { RunsPage } from "./RunsPage";
import { SavedValuesPage } from "./SavedValues";
import { SchedulesPage } from "./Schedules";
import { TracePage } from "./Trace";
import { WorkflowPage } from "./WorkflowPage";
import { WorkflowsPage } from "./WorkflowsPage";
import "./monitor.css";

const LINKS: SideLink[] = [
  { to: "/monitor", label: "Overview", icon: IconLayoutDashboard, end: true },
  { to: "/monitor/runs", label: "Runs", icon: IconListDetails },
  { to: "/monitor/workflows", label: "Workflows", icon: IconSitemap },
  { to: "/monitor/schedules", label: "Schedules", icon: IconCalendarTime },
  { to: "/monitor/values", label: "Saved values", icon: IconBookmark },
  { to: "/monitor/alerts", label: "Alerts", icon: IconBell },
];

const TRACE: SideLink = { to: "/monitor/trace", label: "Trace a row", icon: IconRoute };

function Monitor() {
  const { runs, connected } = useEvents(Number(useParams().run) || undefined);
  return (
    <LiveRuns value={runs}>
      <Sided label="Monitor" links={useRole("OPERATOR") ? [...LINKS, TRACE] : LINKS}>
        <div className="liveness" role="status" data-tone={connected ? "good" : "bad"}>
          {connected ? "Live" : "Not live: reconnecting"}
        </div>
      </Sided>
    </LiveRuns>
  );
}

export const monitorRoute = {
  path: "/monitor",
  element: <Monitor />,
  children: [
    { index: true, element: <OverviewPage /> },
    { path: "runs", element: <RunsPage /> },
    { path: "runs/:run/:tab?", element: <RunPage /> },
    { path: "workflows", element: <WorkflowsPage /> },
    { path: "workflows/:folder/:workflow", element: <WorkflowPage /> },
    { path: "schedules", element: <SchedulesPage /> },
    { path: "values", element: <SavedValuesPage /> },
    { path: "alerts", element: <AlertsPage /> },
    { path: "trace", element: <TracePage /> },
  ],
} satisfies RouteObject;
