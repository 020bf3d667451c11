import { Button } from "@mantine/core";
import { IconPlayerPlay } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useNavigate } from "react-router";
import { answer, api } from "../api/client";
import type { TaskGraph } from "../api/types";
import type { Editing } from "../objects/useEditing";
import { useRole } from "../shell/me";
import { complain } from "../ui/feedback";

/** Saves the workflow, starts it, and goes to its run. */
export function RunButtons({ address: { folder, name }, save }: Editing<TaskGraph>) {
  const navigate = useNavigate();
  const { mutate, isPending } = useMutation({
    mutationFn: async (mode: "NORMAL" | "DRY_RUN") => {
      if (!(await save())) return;
      const body = { folder, workflow: name, mode, parameters: {}, createTargets: false, asPowerCenter: false };
      const { run } = await answer(api.POST("/api/runs", { body }));
      await navigate(`/monitor/runs/${run.id}`);
    },
    onError: complain,
  });
  if (!useRole("OPERATOR")) return null;
  return (
    <>
      <Button
        variant="default"
        flex="none"
        disabled={isPending}
        title="Counts what would change, and changes nothing"
        onClick={() => mutate("DRY_RUN")}
      >
        Dry run
      </Button>
      <Button
        variant="default"
        flex="none"
        disabled={isPending}
        leftSection={<IconPlayerPlay size={14} />}
        onClick={() => mutate("NORMAL")}
      >
        Run
      </Button>
    </>
  );
}
