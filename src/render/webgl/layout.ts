// Where the shaders find their data.

/** Pages that one draw call reads. */
export const PAGE_UNITS = 8;

/** The most texels along a side of a data texture: all that WebGL2 promises. */
export const DATA_SIDE = 2048;

/** The data textures, in the order of their units, which follow the pages'. */
export const DATA_SAMPLERS = ["items", "sprites", "shapes", "blocks", "meshes"] as const;
export type TableName = (typeof DATA_SAMPLERS)[number];

/** No shader reads this unit, so uploads there disturb nothing. */
export const UPLOAD_UNIT = PAGE_UNITS + DATA_SAMPLERS.length;

/**
 * A picture's id leads to two sprites: the picture, and its stored mipmap or zeros. A sprite is three texels of floats:
 * its box; the step from there to its page, and its size; its page's unit, whether it is smooth, and whether it adds.
 */
export const SPRITE_TEXELS = 3;
/** The one mipmap that is stored. The fragment shader works out the others from it, or from the picture. */
export const STORED_LEVEL = 2;
/** Quads that share one entry of `Blocks`. */
export const BLOCK_QUADS = 16;
