export { NotFoundRoute as CompareRoute } from "./not-found";
