import celwork from "celwork/vite";
import { defineConfig } from "vite";

export default defineConfig({
  // The built game then runs from any folder of a site.
  base: "./",
  // Compiles each file in art/ into a typed module in src/art/, and swaps each save into the running game.
  plugins: [celwork()],
});
