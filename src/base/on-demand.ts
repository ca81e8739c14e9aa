/**
 * For code that only makes things quicker. The first call of the result starts to fetch it, and each call returns it
 * if it has come. If it never comes, the work is still done without it.
 */
export function onDemand<Code>(load: () => Promise<Code>): () => Code | undefined {
  let code: Code | undefined;
  let isAsked = false;
  return () => {
    if (!isAsked) {
      isAsked = true;
      load().then(
        (loaded) => (code = loaded),
        () => {},
      );
    }
    return code;
  };
}
