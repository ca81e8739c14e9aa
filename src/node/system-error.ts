/** The code of an error from the system, such as "ENOENT", or "" for any other. */
export function systemCodeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}
