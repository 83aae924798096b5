import { Anchor } from "@mantine/core";
import { Link, type LinkProps } from "react-router";

/** Underlined, since colour alone does not set it off from the text around it. */
export function TextLink(props: LinkProps) {
  return <Anchor component={Link} inherit underline="always" {...props} />;
}
