import { Alert } from "@mantine/core";
import { ApiCall } from "@/components/api-call";
import { FamilyLinks } from "@/components/family-links";
import { Page } from "@/components/page";
import { CurveTable } from "@/features/schemes/components/curve-table";
import { PropertyTable } from "@/features/schemes/components/property-table";
import { SchemeTabs } from "@/features/schemes/components/scheme-tabs";
import { curvesOf, familyOf, usePageCatalog } from "@/lib/catalog";
import { useUrlParameters } from "@/lib/url-parameters";

export function SchemesRoute() {
  const catalog = usePageCatalog();
  const { search, choose } = useUrlParameters();
  const asked = search.get("scheme");
  const chosen = catalog.schemes.find(({ id }) => id === asked?.toLowerCase());
  const family = familyOf(catalog, chosen?.family ?? search.get("family"));
  return (
    <Page title="Schemes and curves" lead="What is measured, exactly as it is implemented.">
      <FamilyLinks catalog={catalog} current={family} />
      {asked && !chosen && (
        <Alert color="red">There is no scheme “{asked}”. Choose one of those below.</Alert>
      )}
      <PropertyTable catalog={catalog} family={family} />
      <SchemeTabs
        {...{ catalog, family, chosen }}
        onChoose={(scheme) => choose({ scheme, family: "" })}
      />
      <CurveTable curves={curvesOf(catalog, family.id)} />
      <ApiCall paths={["/catalog"]} />
    </Page>
  );
}
