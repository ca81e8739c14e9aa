export { paint, SCRATCH_BYTES, setCanvas } from "./paint";
export { finishTexture, indexBytes, premultiply, TEXTURE_BYTES } from "./texture";
