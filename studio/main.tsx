import "./ui/theme.css";
import { enableSkeletons } from "celwork/skeleton";
import { render } from "preact";
import { App } from "./shell/app.js";
import { StudioContext } from "./state/context.js";
import { Studio } from "./state/studio.js";
import { NoticesContext } from "./ui/notice-list.js";

enableSkeletons();
const studio = new Studio();
const root = document.getElementById("studio") ?? document.body;
render(
  <StudioContext.Provider value={studio}>
    <NoticesContext.Provider value={studio.notices}>
      <App />
    </NoticesContext.Provider>
  </StudioContext.Provider>,
  root,
);
studio.start().catch((error) => studio.notices.fail(error));
