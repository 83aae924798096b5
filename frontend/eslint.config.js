import { readdirSync } from "node:fs";
import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

const features = readdirSync(`${import.meta.dirname}/src/features`);

/** Later entries replace earlier ones, so each names all that its files may not import. */
const forbid = (files, regex) => ({
  files: [files],
  rules: {
    "no-restricted-imports": [
      "error",
      {
        patterns: [
          { regex, message: "Imports flow from shared code to features to the app." },
          { regex: "\\.\\./", message: "Import from another folder with @/." },
        ],
      },
    ],
  },
});

const FORMATTING = "Format numbers with lib/format-number.ts, which agrees with the server.";
const PARSING = "The server reads typed numbers. Split a list of them with lib/split-list.ts.";

const numberRules = {
  files: ["src/**"],
  // The last of these reads an HTTP header, which nobody types.
  ignores: ["src/lib/format-number.ts", "src/lib/split-list.ts", "src/api/retry-after.ts"],
  rules: {
    "no-restricted-properties": [
      "error",
      ...["toFixed", "toPrecision", "toExponential", "toLocaleString"].map((property) => ({
        property,
        message: FORMATTING,
      })),
      { object: "Intl", property: "NumberFormat", message: FORMATTING },
      ...["parseInt", "parseFloat", "valueAsNumber"].map((property) => ({
        property,
        message: PARSING,
      })),
    ],
    "no-restricted-syntax": [
      "error",
      {
        selector: "CallExpression > Identifier[name=/^(Number|parseInt|parseFloat)$/]",
        message: PARSING,
      },
      { selector: "ImportSpecifier[imported.name='NumberFormatter']", message: FORMATTING },
    ],
  },
};

export default defineConfig(
  globalIgnores(["dist", "**/*.gen.ts"]),
  js.configs.recommended,
  {
    files: ["**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked, reactHooks.configs.flat.recommended],
    languageOptions: { parserOptions: { projectService: true } },
  },
  numberRules,
  forbid("src/{api,components,lib}/**", "^@/(app|features)/"),
  features.map((name) => forbid(`src/features/${name}/**`, `^@/(app/|features/(?!${name}/))`)),
);
