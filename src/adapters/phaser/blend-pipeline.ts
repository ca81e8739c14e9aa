import * as Phaser from "phaser";

/** The parts of a pipeline of Phaser 3 that are used here. The types that we build with are those of Phaser 4. */
export interface Pipeline {
  flush(): void;
  shouldFlush(vertices: number): boolean;
  setGameObject(object: Phaser.GameObjects.GameObject, frame: Phaser.Textures.Frame): number;
  /** Four corners, two corners of the texture, four tints, the tint's effect, the texture and its unit. */
  batchQuad(object: Phaser.GameObjects.GameObject, ...values: unknown[]): void;
  vertexAvailable(): number;
  batchVert(x: number, y: number, u: number, v: number, unit: number, effect: number, tint: number): void;
  /** Whether it takes each quad through effects. */
  readonly isPreFX: boolean;
  on(event: string, listener: () => void): void;
}

/** Likewise, of its WebGL renderer. */
export interface PipelineRenderer {
  readonly game: Phaser.Game;
  readonly gl: WebGLRenderingContext;
  readonly blendModes: readonly { readonly func: readonly number[]; readonly equation: number }[];
  readonly currentBlendMode: number;
  readonly pipelines: {
    readonly default: Pipeline;
    flush(): void;
    add(name: string, pipeline: Pipeline): Pipeline;
    set(pipeline: Pipeline, object?: Phaser.GameObjects.GameObject): Pipeline;
    preBatch(object: Phaser.GameObjects.GameObject): void;
    postBatch(object: Phaser.GameObjects.GameObject): void;
  };
}

/**
 * Phaser 3's batch for layers that have a blend mode of their own. The renderer would put its mode back after each
 * sprite, and draw the batch for that. This one has its mode only while it is drawn, so it stays open.
 */
export class BlendPipeline {
  private readonly pipeline: Pipeline;
  private blendMode: number = Phaser.BlendModes.NORMAL;

  /** Without `shaders`, it has those of the default pipeline. */
  constructor(
    private readonly renderer: PipelineRenderer,
    shaders?: object,
  ) {
    const { game, pipelines } = renderer;
    const { MultiPipeline, MobilePipeline, Events } = Reflect.get(Phaser.Renderer.WebGL, "Pipelines");
    const isMobile = pipelines.default instanceof MobilePipeline;
    const Kind = isMobile && shaders === undefined ? MobilePipeline : MultiPipeline;
    // Making a pipeline unbinds what the open batch is to be drawn with.
    pipelines.flush();
    this.pipeline = pipelines.add(
      `celwork-${Phaser.Utils.String.UUID()}`,
      new Kind({ game, forceZero: isMobile, ...shaders }),
    );
    this.pipeline.on(Events.BEFORE_FLUSH, () => this.apply(this.blendMode));
    this.pipeline.on(Events.AFTER_FLUSH, () => this.apply(renderer.currentBlendMode));
  }

  /** The pipeline to draw the next layer with. */
  pipelineFor(blendMode: number): Pipeline {
    if (blendMode !== this.blendMode) {
      this.pipeline.flush();
      this.blendMode = blendMode;
    }
    return this.pipeline;
  }

  private apply(blendMode: number): void {
    const { gl, blendModes } = this.renderer;
    const { func, equation } = blendModes[blendMode];
    gl.blendEquation(equation);
    gl.blendFuncSeparate(func[0], func[1], func[2] ?? func[0], func[3] ?? func[1]);
  }
}
