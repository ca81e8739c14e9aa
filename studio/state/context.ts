import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Studio } from "./studio.js";

export const StudioContext = createContext<Studio | undefined>(undefined);

export function useStudio(): Studio {
  const studio = useContext(StudioContext);
  if (studio === undefined) {
    throw new Error("This component is outside the studio.");
  }
  return studio;
}
