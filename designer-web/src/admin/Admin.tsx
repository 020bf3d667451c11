import {
  IconArchive,
  IconHistory,
  IconKey,
  IconLock,
  IconShieldCheck,
  IconUser,
  IconUsersGroup,
} from "@tabler/icons-react";
import { Navigate, type RouteObject } from "react-router";
import { useRole } from "../shell/me";
import { Empty } from "../ui/feedback";
import { Sided } from "../ui/Page";
import { AuditPage } from "./AuditPage";
import { BackupPage } from "./BackupPage";
import { GrantsPage } from "./GrantsPage";
import { GroupsPage } from "./GroupsPage";
import { RightsPage } from "./RightsPage";
import { TokensPage } from "./TokensPage";
import { UsersPage } from "./UsersPage";

const PAGES = [
  { path: "users", label: "Users", icon: IconUser, element: <UsersPage /> },
  { path: "groups", label: "Groups", icon: IconUsersGroup, element: <GroupsPage /> },
  { path: "rights", label: "Rights", icon: IconLock, element: <RightsPage /> },
  { path: "tokens", label: "API tokens", icon: IconKey, element: <TokensPage /> },
  { path: "grants", label: "Grants", icon: IconShieldCheck, element: <GrantsPage /> },
  { path: "audit", label: "Audit trail", icon: IconHistory, element: <AuditPage /> },
  { path: "backup", label: "Backup", icon: IconArchive, element: <BackupPage /> },
];

function Admin() {
  if (!useRole("ADMIN")) return <Empty icon={IconLock} title="Only an admin can open this page" />;
  return (
    <Sided
      label="Administration"
      links={PAGES.map(({ path, label, icon }) => ({ to: `/admin/${path}`, label, icon }))}
    />
  );
}

export const adminRoute = {
  path: "/admin",
  element: <Admin />,
  children: [
    { index: true, element: <Navigate to="users" replace /> },
    ...PAGES.map(({ path, element }) => ({ path, element })),
  ],
} satisfies RouteObject;
