import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "@/app/app";
import { takeTokenFromUrl } from "@/lib/token";
import { dropTrackingParameters } from "@/lib/url-parameters";

dropTrackingParameters();
takeTokenFromUrl();
// Pasting the link into an open tab changes only the fragment, and loads nothing.
addEventListener("hashchange", takeTokenFromUrl);

createRoot(document.getElementById("root")!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
