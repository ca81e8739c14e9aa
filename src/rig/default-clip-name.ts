/** What tools call a clip that nobody has named. */
const DEFAULT_NAME =
  /mixamo\.com|^((take|animation|clip)[ _]?\d*|Default Take|Unreal Take|AnimStack|Scene|)$/i;

export function isDefaultClipName(name: string): boolean {
  return DEFAULT_NAME.test(name);
}

/** What a file's lone clip is called in place of such a name: "Walking" and "hero@Walking" give "Walking". */
export function clipNameOfFile(stem: string): string {
  return stem.replace(/^.*@(?=.)/s, "");
}
