import { IconTablePlus } from "@tabler/icons-react";
import type { ObjectKind } from "../api/types";
import type { Offer } from "../canvas/Palette";
import { same } from "../names";
import { type Address, keyOf } from "../objects/address";
import { KINDS } from "../objects/kinds";

/** The kind of step that stands for each kind of object. */
export const STEP_OF: Partial<Record<ObjectKind, string>> = {
  source: "source",
  target: "target",
  mapplet: "mapplet",
  transformation: "reuse",
};

export const NEW_TARGET = "new target";

export const targetOffer: Offer = {
  id: NEW_TARGET,
  family: "Load",
  about: "Makes a target with these ports as its columns",
  look: { label: "New target", icon: IconTablePlus, tone: "indigo" },
};

export function offerOf(object: Address, folder: string): Offer {
  const { label } = KINDS[object.kind];
  return {
    id: keyOf(object),
    family: same(object.folder, folder) ? `${label}s` : "Other folders",
    about: `${label} in ${object.folder}`,
    look: { ...KINDS[object.kind], label: object.name },
  };
}

/** The objects for which a wanted kind of step stands, those of this folder first. */
export function objectOffers(objects: Address[], folder: string, wanted: (stepKind: string) => boolean): Offer[] {
  return objects
    .filter((object) => wanted(STEP_OF[object.kind] ?? ""))
    .toSorted((a, b) => Number(same(b.folder, folder)) - Number(same(a.folder, folder)) || a.kind.localeCompare(b.kind))
    .map((object) => offerOf(object, folder));
}
