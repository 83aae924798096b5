const SCRIPT = /(\^\([^()]*\)|\^[\p{L}\d]+|_\([^()]*\)|_[\p{L}\d]+(?:\(\p{L}\))?|(?<=\p{L})\d+)/u;

/** Typesets subscripts (`C_j`, `K_ρ(j)`, `C0`) and superscripts (`α^j`, `α^(N+1)`). */
export function Formula({ text }: { text: string }) {
  return (
    <span className="formula">
      {text.split(SCRIPT).map((part, i) => {
        const Script = part.startsWith("^") ? "sup" : "sub";
        return i % 2 ? <Script key={i}>{part.replace(/^[_^](?:\((.*)\)$)?/, "$1")}</Script> : part;
      })}
    </span>
  );
}

/** Renders text, and typesets the formulas between its backticks. */
export function TextWithFormulas({ text }: { text: string }) {
  return text.split("`").map((part, i) => (i % 2 ? <Formula key={i} text={part} /> : part));
}
