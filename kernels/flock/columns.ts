// A batch is worked through one step at a time, each a short loop from some of these columns to another.

/** The most members, and the most items, in a batch. */
export const BATCH = 256;

/** One more than a batch, since doubles are taken two at a time. */
const DOUBLES: usize = 8 * (BATCH + 2);
const PAIRS: usize = 2 * DOUBLES;
const WORDS: usize = DOUBLES / 2;

/** The results: the number of members taken, then the items, and the number of each one's picture. */
export const TAKEN: usize = 1024;
export const ITEMS: usize = TAKEN + 16;
export const PICTURES: usize = ITEMS + 28 * BATCH;

/** For each member: its clip's time, then its address and its first item's place. */
export const TIMES: usize = PICTURES + PAIRS;
export const SEATS: usize = TIMES + DOUBLES;
/** The same for the members of one clip, where a batch has several; and what links those. */
export const GROUP_TIMES: usize = SEATS + DOUBLES;
export const GROUP_SEATS: usize = GROUP_TIMES + DOUBLES;
export const LINKS: usize = GROUP_SEATS + DOUBLES;
export const CLIPS: usize = LINKS + WORDS;

export const PLAYER_TURNS: usize = CLIPS + WORDS;
export const LAYER_TIMES: usize = PLAYER_TURNS + PAIRS;
export const FRAMES: usize = LAYER_TIMES + DOUBLES;
export const CELLS: usize = FRAMES + WORDS;
export const DIRECTIONS: usize = CELLS + WORDS;
export const ANGLES: usize = DIRECTIONS + DOUBLES;
export const TURNS: usize = ANGLES + DOUBLES;
/** Pairs for each of the four channels. */
export const VALUES: usize = TURNS + PAIRS;
export const CHANNEL_BYTES: usize = PAIRS;
export const EASED: usize = VALUES + 4 * PAIRS;
export const END: usize = EASED + 16;
