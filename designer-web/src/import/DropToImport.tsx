import { Overlay } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { IconFileImport } from "@tabler/icons-react";
import { useState } from "react";
import { useNavigate } from "react-router";
import { Empty } from "../ui/feedback";

const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;

/** Takes files that are dropped anywhere on the window to the import page. */
export function DropToImport() {
  const navigate = useNavigate();
  const [over, setOver] = useState(false);
  useWindowEvent("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    setOver(true);
  });
  useWindowEvent("dragleave", (event) => event.relatedTarget === null && setOver(false));
  useWindowEvent("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    setOver(false);
    navigate("/import", { state: [...(event.dataTransfer?.files ?? [])] });
  });
  return (
    over && (
      <Overlay fixed zIndex={600} bg="var(--mantine-color-body)" opacity={0.94} style={{ pointerEvents: "none" }}>
        <Empty
          icon={IconFileImport}
          title="Drop to import"
          hint="PowerCenter exports or YAML files. You see what they hold before anything is saved."
        />
      </Overlay>
    )
  );
}
