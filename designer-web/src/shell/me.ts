import { createContext, useContext } from "react";
import type { Me } from "../api/types";

const ROLES: Me["role"][] = ["VIEWER", "OPERATOR", "DESIGNER", "ADMIN"];

export const MeContext = createContext<Me>({ name: "", role: "VIEWER", groups: [] });

export const useMe = () => useContext(MeContext);

export const hasRole = (me: Me, least: Me["role"]) => ROLES.indexOf(me.role) >= ROLES.indexOf(least);

/** For hiding what the server would refuse anyway. */
export const useRole = (least: Me["role"]) => hasRole(useMe(), least);
