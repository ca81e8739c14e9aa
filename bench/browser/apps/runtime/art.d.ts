/** The build makes this an alias of one module from `celwork compile`. */
declare module "compiled-art" {
  const art: import("celwork/runtime").Art;
  export default art;
}
