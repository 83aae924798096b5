import "@mantine/core/styles.css";
import "./styles.css";
import { createTheme, type CSSVariablesResolver, MantineProvider } from "@mantine/core";
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { BrowserRouter, Route, Routes } from "react-router";
import { Layout } from "./layout";
import { JobRoute } from "./routes/job";
import { LeaderboardRoute } from "./routes/leaderboard";
import { NewJobRoute } from "./routes/new-job";
import { NotFoundRoute } from "./routes/not-found";

const theme = createTheme({
  primaryColor: "indigo",
  primaryShade: 8,
  respectReducedMotion: true,
  components: { Badge: { defaultProps: { variant: "light", tt: "none", radius: "sm" } } },
});

// Mantine's own shades for these have less contrast than WCAG AA asks for.
const contrast: CSSVariablesResolver = () => ({
  variables: {},
  light: { "--mantine-color-dimmed": "#5c636a", "--mantine-color-error": "#c92a2a" },
  dark: { "--mantine-color-dimmed": "#a6a6a6", "--mantine-color-error": "#ff8787" },
});

// "always": the API is often on this machine, and answers while the browser is offline.
const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 1 && !error.permanent,
    },
    mutations: { networkMode: "always" },
  },
});

export function App() {
  return (
    <MantineProvider theme={theme} cssVariablesResolver={contrast} defaultColorScheme="auto">
      <QueryClientProvider client={queryClient}>
        <BrowserRouter>
          <Routes>
            <Route element={<Layout />}>
              <Route index element={<LeaderboardRoute />} />
              <Route path="jobs/new" element={<NewJobRoute />} />
              <Route path="jobs/:id" element={<JobRoute />} />
              <Route path="*" element={<NotFoundRoute />} />
            </Route>
          </Routes>
        </BrowserRouter>
      </QueryClientProvider>
    </MantineProvider>
  );
}
