import { Button, Center, Group, Paper, PasswordInput, Stack, TextInput, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { answer, api } from "../api/client";
import type { Me } from "../api/types";
import { Failed } from "../ui/feedback";
import logo from "./logo.svg";

interface Props {
  user?: string;
  onDone: (me: Me) => void;
}

export function LoginForm({ user, onDone }: Props) {
  const { mutate, error, isPending } = useMutation({
    mutationFn: (form: FormData) =>
      answer(
        api.POST("/api/login", { body: { user: String(form.get("user")), password: String(form.get("password")) } }),
      ),
    onSuccess: onDone,
  });
  const always = { size: "sm", required: true, withAsterisk: false };
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        mutate(new FormData(event.currentTarget));
      }}
    >
      <Stack gap="sm">
        <TextInput {...always} name="user" label="User" autoComplete="username" defaultValue={user} autoFocus={!user} />
        <PasswordInput {...always} name="password" label="Password" autoComplete="current-password" data-autofocus />
        <Failed error={error} />
        <Button type="submit" size="sm" mt={6} loading={isPending}>
          Log in
        </Button>
      </Stack>
    </form>
  );
}

export function LoginPage(props: Props) {
  return (
    <Center component="main" h="100%" bg="var(--sunken)">
      <Paper withBorder shadow="sm" radius="lg" p={32} w={380}>
        <Group gap="sm" mb="lg">
          <img src={logo} alt="" width={34} height={34} />
          <Title order={1} fz={22}>
            Penstock
          </Title>
        </Group>
        <LoginForm {...props} />
      </Paper>
    </Center>
  );
}
