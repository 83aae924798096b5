import type { MouseEvent } from "react";

/** Ignores the second click of a double click, which may land on the button that undoes the first. */
export const onSingleClick = (action?: () => void) => (event: MouseEvent) =>
  event.detail > 1 ? event.preventDefault() : action?.();
