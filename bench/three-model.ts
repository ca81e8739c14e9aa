import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** Loads a model with three.js's own loader, less its materials, which need a browser. */
export async function loadThreeModel(file: string): Promise<GLTF> {
  const [{ Logger, NodeIO }, { ALL_EXTENSIONS }, { MeshoptDecoder }, draco] = await Promise.all([
    import("@gltf-transform/core"),
    import("@gltf-transform/extensions"),
    import("meshoptimizer"),
    import("draco3dgltf"),
  ]);
  const io = new NodeIO()
    .setLogger(new Logger(Logger.Verbosity.SILENT))
    .registerExtensions(ALL_EXTENSIONS)
    .registerDependencies({
      "meshopt.decoder": MeshoptDecoder,
      "draco3d.decoder": await draco.default.createDecoderModule(),
    });
  const document = await io.read(file);
  const root = document.getRoot();
  const compression = root
    .listExtensionsUsed()
    .filter(({ extensionName }) => /compression/.test(extensionName));
  for (const part of [...root.listMaterials(), ...root.listTextures(), ...compression]) {
    part.dispose();
  }
  for (const buffer of root.listBuffers().slice(1)) {
    buffer.dispose();
  }
  for (const accessor of root.listAccessors()) {
    accessor.setBuffer(root.listBuffers()[0]);
  }
  return new GLTFLoader().parseAsync((await io.writeBinary(document)).slice().buffer, "");
}
