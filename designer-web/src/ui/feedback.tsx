import { Alert, Center, EmptyState, Loader } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { type Icon, IconAlertCircle } from "@tabler/icons-react";
import type { ReactNode } from "react";

const closeButtonProps = { "aria-label": "Dismiss" };

export function tell(message: string) {
  notifications.show({ message, color: "green", autoClose: 3000, closeButtonProps });
}

export function complain(error: Error) {
  notifications.show({ message: error.message, color: "red", autoClose: 10000, closeButtonProps });
}

export function Failed({ error }: { error: Error | null }) {
  return (
    error && (
      <Alert color="red" p="xs" icon={<IconAlertCircle size={18} />} styles={{ message: { whiteSpace: "pre-wrap" } }}>
        {error.message}
      </Alert>
    )
  );
}

export function Waiting() {
  return (
    <Center h="100%" p="xl">
      <Loader size="sm" role="status" aria-label="Loading" />
    </Center>
  );
}

interface EmptyProps {
  icon: Icon;
  title: string;
  hint?: string;
  children?: ReactNode;
}

export function Empty({ icon: Picture, title, hint, children }: EmptyProps) {
  return (
    <Center h="100%" p="md">
      <EmptyState size="sm" maw={420} icon={<Picture />} title={title} description={hint}>
        {children && <EmptyState.Actions>{children}</EmptyState.Actions>}
      </EmptyState>
    </Center>
  );
}
