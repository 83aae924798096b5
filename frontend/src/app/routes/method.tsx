export { NotFoundRoute as MethodRoute } from "./not-found";
