// This import defines the tag, and gives it its types in JSX.
import "celwork/react";
import type { CelPlayerElement } from "celwork/react";
import { type ReactNode, StrictMode, useEffect, useRef, useState } from "react";
import { createRoot } from "react-dom/client";
import { find } from "../page.js";

interface FoxProps {
  readonly clip: string;
  readonly skin: string;
  readonly isPaused: boolean;
  readonly onStep: () => void;
}

function Fox({ clip, skin, isPaused, onStep }: FoxProps): ReactNode {
  const ref = useRef<CelPlayerElement>(null);
  useEffect(() => {
    const player = ref.current;
    if (!isPaused) player?.play();
    return () => player?.pause();
  }, [isPaused]);

  return (
    <cel-player
      ref={ref}
      src="../../fox/fox.cel.json"
      clip={clip}
      skin={skin}
      alt={`A fox: ${clip}`}
      style={{ height: "100%" }}
      onclipevent={({ detail }) => detail.name === "step" && onStep()}
    />
  );
}

interface ChoiceProps {
  readonly label: string;
  readonly options: readonly string[];
  readonly onChoose: (option: string) => void;
}

function Choice({ label, options, onChoose }: ChoiceProps): ReactNode {
  return (
    <label>
      {label}
      <select onChange={({ target }) => onChoose(target.value)}>
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </label>
  );
}

function App(): ReactNode {
  const [clip, setClip] = useState("walk");
  const [hat, setHat] = useState("ranger");
  const [isPaused, setPaused] = useState(false);
  const [isMounted, setMounted] = useState(true);
  const [steps, setSteps] = useState(0);
  const onStep = (): void => setSteps((count) => count + 1);

  return (
    <>
      <div className="stage" style={{ height: 360, padding: 24 }}>
        {isMounted && <Fox clip={clip} skin={`hat/${hat}`} isPaused={isPaused} onStep={onStep} />}
      </div>
      <div className="controls">
        <button type="button" onClick={() => setPaused(!isPaused)}>
          {isPaused ? "Play" : "Pause"}
        </button>
        <Choice label="Clip" options={["walk", "run", "idle"]} onChoose={setClip} />
        <Choice label="Hat" options={["ranger", "wizard", "crown"]} onChoose={setHat} />
        <label>
          <input type="checkbox" checked={isMounted} onChange={({ target }) => setMounted(target.checked)} />
          Mounted
        </label>
        <output aria-live="off">{steps} steps</output>
      </div>
    </>
  );
}

createRoot(find("#app", HTMLDivElement)).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
