import { expect, test } from "vitest";
import type { Family, Properties } from "@/api/types";
import { describeProperties, filterableProperties } from "./properties";

test("a property that only the catalog knows is described, and can be filtered by", () => {
  const family = { properties: ["universe", "forward_secure"] } as Family;
  const properties = { universe: "large", forward_secure: true } as Properties;
  expect(describeProperties(family, properties)).toBe("large universe, forward secure: yes");
  expect(filterableProperties(family)).toContain("forward_secure");
});
