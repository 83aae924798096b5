import { Code } from "@mantine/core";

/** The API's messages put commands and field names between backticks. */
export function Message({ text }: { text: string }) {
  return text.split(/`([^`]+)`/).map((part, i) => (i % 2 ? <Code key={i}>{part}</Code> : part));
}
