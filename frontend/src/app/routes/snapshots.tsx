export { NotFoundRoute as SnapshotsRoute } from "./not-found";
