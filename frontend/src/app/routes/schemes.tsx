export { NotFoundRoute as SchemesRoute } from "./not-found";
