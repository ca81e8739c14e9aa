import { randomBytes, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { checkSize, Refusal } from "./http.js";

export const LOOPBACK = "127.0.0.1";

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "worker-src 'self' blob:",
  "style-src 'self'",
  "style-src-attr 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "font-src 'self'",
  "connect-src 'self' blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
];

/** For every answer, refusals included. */
export const SAFE_HEADERS: Readonly<Record<string, string>> = {
  "content-security-policy": POLICY.join("; "),
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "cache-control": "no-store",
};

/** Lets in only the studio's own page. Any site that the user visits can send requests to this port. */
export class Gate {
  readonly token = randomBytes(24).toString("base64url");

  /** Gives the path after the token, decoded, and the query. */
  admit(request: IncomingMessage): { path: string; query: URLSearchParams } {
    const { host = "", origin } = request.headers;
    // Another name that leads here is a site's attempt to pass for the same origin.
    const ours = [LOOPBACK, "localhost"].map((name) => new URL(`http://${name}:${request.socket.localPort}`));
    const own = ours.find((url) => url.host === host.toLowerCase());
    if (own === undefined) {
      throw new Refusal(403, "the studio answers only at its own address");
    }
    if (origin !== undefined && origin !== own.origin) {
      throw new Refusal(403, "the studio answers only its own page");
    }
    const [, token = "", path = "", query] =
      /^\/([^/?]*)(\/[^?]*)?(?:\?(.*))?$/s.exec(request.url ?? "") ?? [];
    const [given, wanted] = [Buffer.from(token), Buffer.from(this.token)];
    if (given.length !== wanted.length || !timingSafeEqual(given, wanted)) {
      throw new Refusal(401, 'this is not the address that "celwork studio" printed, which is new each time');
    }
    checkSize(request);
    try {
      return { path: decodeURIComponent(path), query: new URLSearchParams(query) };
    } catch {
      throw new Refusal(400, "the path is badly encoded");
    }
  }
}
