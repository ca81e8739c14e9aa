import * as v from "valibot";

export const skeletonSchema = v.any();
export const nestedSchema = v.any();
export const timelineSchema = v.any();
