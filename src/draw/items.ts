// The layout of an item in a draw list.

/** An item is six floats `a b c d e f`, which map its picture's pixels to the stage, then a colour and a picture. */
export const ITEM_WORDS = 8;
/** The same length in doubles, as which items are quicker to copy. */
export const ITEM_PAIRS = 4;
/** A packed colour: the tint, with the opacity as its alpha. */
export const COLOR_WORD = 6;
/**
 * An id in the list's `pictures`. In an item with a mesh, a mask or a dark colour it is negative, and leads to a row of
 * the list's `shapes`, which holds the id. So writing an id makes an item plain, and a shape moves with its item's words.
 */
export const PICTURE_WORD = 7;
/** The bits of a negative picture word that are the row. */
export const ROW_BITS = 2 ** 29 - 1;

/** The word of a shape's row that holds the id. */
export const SHAPE_PICTURE = 3;
