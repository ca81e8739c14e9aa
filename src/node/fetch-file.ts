import { CelworkError, messageOf, throwIfAborted } from "../base/errors.js";
import { LIMITS } from "../base/limits.js";

/** Milliseconds for which a server may send nothing. */
const LONGEST_SILENCE = 30_000;
const GONE_STATUSES = [404, 410];

/** Reads an http or https URL. `onMoved` hears where a redirect led. */
export async function fetchFile(
  url: string,
  signal: AbortSignal | undefined,
  onMoved?: (location: string) => void,
): Promise<Uint8Array> {
  throwIfAborted(signal);
  const request = new AbortController();
  const cancel = (): void => request.abort();
  const silence = setTimeout(cancel, LONGEST_SILENCE);
  signal?.addEventListener("abort", cancel);
  try {
    const response = await fetch(url, { signal: request.signal });
    if (!response.ok) {
      const code = GONE_STATUSES.includes(response.status) ? "file-not-found" : "io-failed";
      throw new CelworkError(code, `the server answered with status ${response.status}; check the URL`);
    }
    if (response.redirected) {
      onMoved?.(response.url);
    }
    return await readBody(response, () => silence.refresh());
  } catch (cause) {
    throwIfAborted(signal);
    if (cause instanceof CelworkError) {
      throw cause;
    }
    const detail = request.signal.aborted ? `no answer for ${LONGEST_SILENCE / 1000} s` : detailOf(cause);
    const reason = `the download failed (${detail}); check the URL and the connection`;
    throw new CelworkError("io-failed", reason, { cause });
  } finally {
    clearTimeout(silence);
    signal?.removeEventListener("abort", cancel);
    // Frees the connection of a body that was not read to its end.
    cancel();
  }
}

/** The stated length may be absent, or that of compressed bytes, so what arrives is counted too. */
async function readBody(response: Response, onChunk: () => void): Promise<Uint8Array> {
  checkSize(Number(response.headers.get("content-length")));
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    checkSize(size);
    chunks.push(chunk);
    onChunk();
  }
  const { buffer, byteOffset } = Buffer.concat(chunks, size);
  return new Uint8Array(buffer, byteOffset, size);
}

function checkSize(size: number): void {
  if (size > LIMITS.fileBytes) {
    throw new CelworkError("limit-exceeded", `a file may have at most ${LIMITS.fileBytes / 2 ** 20} MB`);
  }
}

/** `fetch` says only "fetch failed", and keeps the reason as the cause. */
function detailOf(error: unknown): string {
  const cause = error instanceof Error ? error.cause : undefined;
  return (cause !== undefined && messageOf(cause)) || messageOf(error);
}
