import { useLocalStorage } from "@mantine/hooks";

/**
 * Holds a draft in the browser's storage, so that it outlives a reload and a visit to another page.
 * A draft is what a user has typed and not yet sent. A question belongs in the URL.
 */
export const useStoredDraft = <T>(name: string, initial: T) =>
  useLocalStorage<T>({
    key: `pairbench-draft-${name}`,
    defaultValue: initial,
    getInitialValueInEffect: false,
  });
