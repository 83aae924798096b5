import { useSessionStorage } from "@mantine/hooks";
import { useEffect } from "react";
import { useLocation } from "react-router";

/** The leaderboard and Compare are views of one question. */
const topicOf = (path: string) => (path === "/compare" ? "/" : path);

/** Returns a function that gives a page's address with the question that this tab last asked it. */
export function useLastQuestions() {
  const { pathname, search } = useLocation();
  const [stored, store] = useSessionStorage<Record<string, string>>({
    key: "pairbench-questions",
    defaultValue: {},
    getInitialValueInEffect: false,
  });
  const topic = topicOf(pathname);
  // The job form holds a draft, which it restores itself.
  const questions = topic === "/jobs/new" ? stored : { ...stored, [topic]: search };
  useEffect(() => {
    if (questions[topic] !== stored[topic]) store(questions);
  });
  return (path: string) => path + (questions[topicOf(path)] ?? "");
}
