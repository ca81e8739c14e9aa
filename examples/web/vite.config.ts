import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

export default defineConfig({
  // One folder up, so that the pages can load the other examples' art by its URL.
  root: fileURLToPath(new URL("..", import.meta.url)),
  // A missing file is then a 404, and not the index page.
  appType: "mpa",
  server: { host: "127.0.0.1" },
  plugins: [
    {
      name: "start-at-the-index",
      configureServer({ middlewares }) {
        middlewares.use((request, response, next) => {
          if (request.url === "/") {
            response.writeHead(302, { location: "/web/" }).end();
          } else {
            next();
          }
        });
      },
    },
  ],
});
