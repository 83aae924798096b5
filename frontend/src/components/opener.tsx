import { Stack, UnstyledButton } from "@mantine/core";
import type { ReactNode } from "react";
import { useUrlParameters } from "@/lib/url-parameters";
import { currentParameters } from "@/lib/use-question-form";

interface Props {
  /** Its name in the URL's `open`, which is a list with commas. */
  id: string;
  label: string;
  children: ReactNode;
}

const openIn = (search: URLSearchParams) => search.get("open")?.split(",") ?? [];

/** Opens a part of the evidence. The URL says which are open, so a link leads to them. */
export function Opener({ id, label, children }: Props) {
  const { search, choose } = useUrlParameters();
  const open = openIn(search).includes(id);
  function toggle() {
    const others = openIn(currentParameters()).filter((each) => each !== id);
    choose({ open: (open ? others : [...others, id]).join() });
  }
  return (
    <Stack gap="xs">
      <UnstyledButton
        className="opener"
        fz="sm"
        py={2}
        mr="auto"
        style={{ whiteSpace: "normal" }}
        aria-expanded={open}
        onClick={toggle}
      >
        {label}
      </UnstyledButton>
      {open && children}
    </Stack>
  );
}
