// @vitest-environment node
import { execFileSync } from "node:child_process";
import openapiTS, { astToString, COMMENT_HEADER } from "openapi-typescript";
import { expect, test } from "vitest";

const PYTHON = `${import.meta.dirname}/../../../.venv/bin/python`;
const PRINT_SCHEMA = `
import json
from pairbench.api.app import create_app
print(json.dumps(create_app().openapi()))`;

test("the API types match the server's schema (`npm run api-types` renews them)", async () => {
  const schema = execFileSync(PYTHON, ["-c", PRINT_SCHEMA]);
  const types = astToString(await openapiTS(schema, { defaultNonNullable: false }));
  await expect(COMMENT_HEADER + types).toMatchFileSnapshot("schema.gen.ts");
});
