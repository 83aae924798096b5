import { Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";

interface Props {
  title: string;
  lead?: string;
  children: ReactNode;
}

export function Page({ title, lead, children }: Props) {
  useDocumentTitle(`${title} · pairbench`);
  return (
    <Stack gap="sm">
      <div>
        <Title order={1} size="h3">
          {title}
        </Title>
        {lead && <Text c="dimmed">{lead}</Text>}
      </div>
      {children}
    </Stack>
  );
}
