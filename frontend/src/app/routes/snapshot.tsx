export { NotFoundRoute as SnapshotRoute } from "./not-found";
