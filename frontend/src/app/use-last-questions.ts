import { useState } from "react";
import { useLocation } from "react-router";

/** The leaderboard and Compare are views of one question. */
const topicOf = (path: string) => (path === "/compare" ? "/" : path);

/** Returns a function that gives a page's address with the question that it was last asked. */
export function useLastQuestions() {
  const { pathname, search } = useLocation();
  const [questions, setQuestions] = useState<Record<string, string>>({});
  const topic = topicOf(pathname);
  // The job form holds a draft, which it restores itself.
  if (topic !== "/jobs/new" && questions[topic] !== search) {
    setQuestions({ ...questions, [topic]: search });
  }
  return (path: string) => path + (questions[topicOf(path)] ?? "");
}
