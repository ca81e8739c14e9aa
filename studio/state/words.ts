const LIST = new Intl.ListFormat("en-GB");

/** "a, b and 3 more". It names `most` items, or one further to avoid "and 1 more". */
export function listed(items: readonly string[], most = 4): string {
  const rest = items.length - most;
  return LIST.format(rest > 1 ? [...items.slice(0, most), `${rest} more`] : items);
}

/** The text with its first letter in upper case. */
export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
