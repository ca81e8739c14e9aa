import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { CelworkError, messageOf } from "../../base/errors.js";
import { LIMITS } from "../../base/limits.js";

/** A request that the server will not carry out. */
export class Refusal extends CelworkError {
  constructor(
    readonly status: number,
    reason: string,
    file?: string,
  ) {
    super("invalid-argument", reason, { file });
  }
}

/** A request that has passed the gate. */
export interface Call {
  /** The value in its query, or else empty text. */
  query(name: string): string;
  /** Its body's parts of one name. */
  parts(name: string): Promise<Uint8Array[]>;
}

export function callOf(request: IncomingMessage, query: URLSearchParams): Call {
  let form: Promise<FormData> | undefined;
  return {
    query: (name) => query.get(name) ?? "",
    async parts(name) {
      form ??= readForm(request);
      const blobs = (await form).getAll(name).map((part) => new Blob([part]));
      return Promise.all(blobs.map(async (blob) => new Uint8Array(await blob.arrayBuffer())));
    },
  };
}

/** Node reads no more than the stated length, so checking that is enough. */
export function checkSize({ headers }: IncomingMessage): void {
  if (headers["transfer-encoding"] !== undefined) {
    throw new Refusal(411, "a request must state its length");
  }
  if (Number(headers["content-length"] ?? 0) > LIMITS.fileBytes) {
    throw new Refusal(413, `the studio can send at most ${LIMITS.fileBytes / 2 ** 20} MB at once`);
  }
}

async function readForm(request: IncomingMessage): Promise<FormData> {
  const headers = { "content-type": request.headers["content-type"] ?? "" };
  try {
    return await new Response(new Uint8Array(await buffer(request)), { headers }).formData();
  } catch {
    throw new Refusal(400, "the request's body is not a form");
  }
}

export function jsonIn(part: Uint8Array | undefined): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(part));
  } catch {
    throw new Refusal(400, "a part of the request is missing, or is not JSON");
  }
}

/** A form with JSON as "about", and some files in order as "file". */
export function formResponse(about: unknown, files: readonly Uint8Array[]): Response {
  const form = new FormData();
  form.append("about", JSON.stringify(about));
  for (const bytes of files) {
    form.append("file", new Blob([new Uint8Array(bytes)]));
  }
  return new Response(form);
}

export function failureResponse(error: unknown): Response {
  const failure = error instanceof CelworkError ? error : new CelworkError("io-failed", messageOf(error));
  const status = error instanceof Refusal ? error.status : error === failure ? 422 : 500;
  return Response.json({ faults: failure.faults }, { status });
}

export async function send(response: ServerResponse, { status, headers, body }: Response): Promise<void> {
  response.writeHead(status, Object.fromEntries(headers));
  // It fails only if the page has gone, and then there is nobody to tell.
  await pipeline(Readable.from(body ?? []), response).catch(() => undefined);
}
