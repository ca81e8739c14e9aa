import { type RegisteredAddin, registeredAddins } from "../../node/addins/registered-addins.js";
import { disableAddin, enableEntry } from "../addins/manage.js";
import { type Call, Refusal } from "./http.js";

/** Enables or disables one of the served add-ins in the registry, and brings its entry in `addins` up to date. */
export async function switchAddin(addins: RegisteredAddin[], call: Call): Promise<Response> {
  const id = call.query("id");
  const index = addins.findIndex((addin) => addin.id === id);
  if (index < 0) {
    throw new Refusal(404, "the studio has no such add-in");
  }
  await (call.query("state") === "on" ? enableEntry(id, {}) : disableAddin(id, {}));
  const registered = await registeredAddins(process.cwd());
  addins[index] = registered.addins.find((addin) => addin.id === id) ?? addins[index];
  return Response.json({});
}
