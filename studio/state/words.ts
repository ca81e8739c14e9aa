const LIST = new Intl.ListFormat("en-GB");

/** "a, b and 3 more". It names about `most` of them. */
export function listed(items: readonly string[], most = 4): string {
  const rest = items.length - most;
  return LIST.format(rest > 1 ? [...items.slice(0, most), `${rest} more`] : items);
}
