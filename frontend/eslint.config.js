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

export default defineConfig(
  globalIgnores(["dist", "**/*.gen.ts"]),
  js.configs.recommended,
  {
    files: ["**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked, reactHooks.configs.flat.recommended],
    languageOptions: { parserOptions: { projectService: true } },
  },
  forbid("src/{api,components,lib}/**", "^@/(app|features)/"),
  features.map((name) => forbid(`src/features/${name}/**`, `^@/(app/|features/(?!${name}/))`)),
);
