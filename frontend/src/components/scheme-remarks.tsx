import { Text } from "@mantine/core";
import { schemePath, usePageCatalog } from "@/lib/catalog";
import { TextWithFormulas } from "./formula";
import { TextLink } from "./text-link";

/** Shows a scheme's caveats, and links to its definition. */
export function SchemeRemarks({ scheme, named }: { scheme: string; named?: boolean }) {
  const { remarks = [], name = scheme } =
    usePageCatalog().schemes.find(({ id }) => id === scheme) ?? {};
  return (
    <Text size="sm">
      {named && <b>{name}: </b>}
      <TextWithFormulas text={remarks.join(" ")} />{" "}
      <TextLink to={schemePath(scheme)}>How {name} is defined</TextLink>
    </Text>
  );
}
