import type { Option } from "@/lib/options";
import "./inline-select.css";

interface Props {
  label: string;
  value: string;
  /** The value is shown as it stands if it is none of them. */
  options: Option[];
  invalid?: boolean;
  onChange: (value: string) => void;
}

/** A select that reads as words of a sentence. The real one lies over them, since it cannot wrap. */
export function InlineSelect({ label, value, options, invalid, onChange }: Props) {
  const chosen = options.find((option) => option.value === value);
  const all = chosen ? options : [...options, { value, label: value }];
  return (
    <span className="inline-select">
      <span aria-hidden>{chosen?.label ?? value}</span>
      <select
        aria-label={label}
        aria-invalid={invalid}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      >
        {all.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </span>
  );
}
