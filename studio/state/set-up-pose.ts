import { AnimationData, type Checkpoint } from "celwork";

/** Data that shows a skeleton in its set-up pose, which no clip of the user's need do. */
export class SetUpPose {
  private readonly data = new AnimationData();

  /** It is the same data each time, so that players and textures stay. */
  of(version: Checkpoint): AnimationData {
    const { data } = this;
    data.restore(version);
    data.batch(() => {
      for (const name of data.machines.names) {
        data.machines.remove(name);
      }
      for (const clip of [...data.clips]) {
        data.clips.remove(clip);
      }
      data.clips.add({ name: "set-up", timeline: data.skeleton && { duration: 0 }, layers: [] });
    });
    return data;
  }
}
