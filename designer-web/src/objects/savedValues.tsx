import { Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { answer, api } from "../api/client";
import { DialogForm, openDialog } from "./dialogs";

/**
 * Watermarks and sequences are kept under the names of their task and their step, so a rename starts them again. The
 * function that this gives asks first, if `affected` holds for any value's owner (FOLDER/WORKFLOW/TASK) and name, both
 * in lower case.
 */
export function useCarefulRename(folder: string) {
  const { data: saved = [] } = useQuery({
    queryKey: ["saved values", folder],
    queryFn: () => answer(api.GET("/api/saved-values", { params: { query: { folder } } })),
    staleTime: 10_000,
  });
  return (affected: (owner: string, name: string) => boolean, rename: () => void) => {
    const lost = saved.flatMap(({ owner, values }) =>
      Object.keys(values).flatMap((name) =>
        affected(owner.toLowerCase(), name.toLowerCase()) ? `${name} of ${owner}` : [],
      ),
    );
    if (lost.length === 0) return rename();
    openDialog(
      "Values are saved under this name",
      <DialogForm action="Rename anyway" danger run={async () => rename()}>
        <Text size="sm">
          Runs have saved {lost.slice(0, 3).join(", ")}. Under a new name the next run starts from the beginning: it
          reads every row again, and numbers from the first value.
        </Text>
      </DialogForm>,
    );
  };
}
