import { AnimationData, type Checkpoint } from "celwork";

/** A copy of the data whose only clip shows the set-up pose, since the user's clips may all have keys. */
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
