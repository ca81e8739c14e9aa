import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import { CelworkError, messageOf } from "../../base/errors.js";
import { Gate, LOOPBACK, SAFE_HEADERS } from "./gate.js";
import { callOf, failureResponse, send } from "./http.js";
import { routerFor, type Site } from "./routes.js";

/** Starts serving, on loopback only. Port 0 takes any that is free. */
export async function serve(site: Site, port: number): Promise<{ server: Server; url: string }> {
  const gate = new Gate();
  const route = routerFor(site);
  const answer = async (request: IncomingMessage): Promise<Response> => {
    const { path, query } = gate.admit(request);
    // The page's own links are relative, so they need the slash.
    return path === ""
      ? new Response(null, { status: 307, headers: { location: `/${gate.token}/` } })
      : route(request.method ?? "", path, callOf(request, query));
  };
  const server = createServer(async (request, response) => {
    const reply = await answer(request).catch(failureResponse);
    response.setHeaders(new Headers(SAFE_HEADERS));
    // The body of a refused request is not worth reading to its end.
    response.shouldKeepAlive &&= reply.ok;
    await send(response, reply);
  });
  await once(server.listen(port, LOOPBACK), "listening").catch((cause: NodeJS.ErrnoException) => {
    const why = cause.code === "EADDRINUSE" ? "it is in use" : messageOf(cause);
    const reason = `the studio cannot listen on port ${port}: ${why}; give another --port, or none`;
    throw new CelworkError("io-failed", reason, { cause });
  });
  const address = server.address();
  const actualPort = typeof address === "object" ? address?.port : port;
  return { server, url: `http://${LOOPBACK}:${actualPort}/${gate.token}/` };
}
