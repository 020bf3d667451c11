import { useSearchParams } from "react-router";

/** Choices that are kept in the page's address, so that a link or a reload shows the same. */
export function useAddress() {
  const [parameters, setParameters] = useSearchParams();
  const get = (name: string) => parameters.get(name) || undefined;
  const set = (changes: Record<string, string | null | undefined>) => {
    const next = new URLSearchParams(parameters);
    for (const [name, value] of Object.entries(changes)) {
      if (value) next.set(name, value);
      else next.delete(name);
    }
    setParameters(next, { replace: true });
  };
  return [get, set] as const;
}
