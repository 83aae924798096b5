import { Anchor } from "@mantine/core";
import { Link, type LinkProps } from "react-router";

/** A link within text. It is underlined, since colour alone would not set it off. */
export function TextLink(props: LinkProps) {
  return <Anchor component={Link} inherit underline="always" {...props} />;
}
