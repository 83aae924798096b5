import { Code } from "@mantine/core";

/** Renders an API message, with the parts between backticks as code. */
export function Message({ text }: { text: string }) {
  return text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? <Code key={i}>{part}</Code> : part));
}
