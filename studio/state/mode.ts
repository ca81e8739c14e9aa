/** What the workspace is laid out for: the skeleton in its set-up pose, the clips, or the state graphs. */
export type Mode = "setup" | "animate" | "states";

/** What the pointer does in the viewport. */
export type Tool = "select" | "bone" | "mesh" | "weights" | "pivot" | "box" | "socket";
