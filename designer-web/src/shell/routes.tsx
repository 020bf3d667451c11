import { IconBug, IconMapOff } from "@tabler/icons-react";
import { Navigate, type RouteObject, useRouteError } from "react-router";
import { adminRoute } from "../admin/Admin";
import { TokensPage } from "../admin/TokensPage";
import type { Me } from "../api/types";
import { ImportPage } from "../import/ImportPage";
import { LineagePage } from "../lineage/LineagePage";
import { monitorRoute } from "../monitor/Monitor";
import { ObjectPage } from "../objects/ObjectPage";
import { Empty } from "../ui/feedback";
import { Designer } from "./Designer";
import { FolderPage, HomePage } from "./FolderPage";
import { Shell } from "./Shell";

/** A part of the app: a link in the head, for users of this role and above, and the routes under its path. */
export interface Section {
  label: string;
  role: Me["role"];
  route: RouteObject & { path: string };
}

function Crashed() {
  const error = useRouteError();
  const hint = `Reload the page; unsaved changes are kept. ${error instanceof Error ? error.message : ""}`;
  return <Empty icon={IconBug} title="This page has failed" hint={hint} />;
}

const SECTIONS: Section[] = [
  {
    label: "Designer",
    role: "VIEWER",
    route: {
      path: "/design",
      element: <Designer />,
      children: [
        { index: true, element: <HomePage /> },
        { path: ":folder", element: <FolderPage /> },
        { path: ":folder/:kind/:name", element: <ObjectPage />, errorElement: <Crashed /> },
        { path: ":folder/:kind/:name/lineage", element: <LineagePage /> },
      ],
    },
  },
  { label: "Monitor", role: "VIEWER", route: monitorRoute },
  { label: "Admin", role: "ADMIN", route: adminRoute },
];

export const routes: RouteObject[] = [
  {
    element: <Shell sections={SECTIONS} />,
    errorElement: <Crashed />,
    children: [
      { index: true, element: <Navigate to="/design" replace /> },
      ...SECTIONS.map((section) => section.route),
      { path: "/import", element: <ImportPage /> },
      { path: "/tokens", element: <TokensPage /> },
      { path: "*", element: <Empty icon={IconMapOff} title="There is no such page" /> },
    ],
  },
];
