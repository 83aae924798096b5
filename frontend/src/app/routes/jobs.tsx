export { NotFoundRoute as JobsRoute } from "./not-found";
