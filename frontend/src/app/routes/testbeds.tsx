export { NotFoundRoute as TestbedsRoute } from "./not-found";
