/** A `.cel.json` with every field. Its image is "sheet.png", of 64×32. */
export const RICH = {
  $schema: "schema.json",
  celwork: 1,
  size: [48, 48],
  anchor: [1, 2],
  tick: 5,
  extensions: { mine: { on: true } },
  images: { sheet: "sheet.png", keyed: { src: "sheet.png", colorKey: "corner", filter: "nearest" } },
  sprites: {
    part: {
      image: "keyed",
      rect: [0, 0, 16, 20],
      rotated: "cw",
      size: [24, 24],
      trim: [1, 2],
      pivot: [3, 4],
    },
  },
  clips: [
    {
      name: "intro",
      next: "walk",
      duration: 700,
      events: [{ at: 10, name: "go", userData: [1] }],
      layers: [
        {
          name: "body",
          origin: [4, 4],
          blend: "add",
          keyed: true,
          delay: 10,
          duration: 500,
          onStop: "freeze",
          userData: { id: 1 },
          frames: [
            { sprite: "part", offset: [1, 1], duration: 50, blend: "copy", keyed: false, event: "step" },
            {
              image: "sheet",
              rect: [0, 0, 24, 24],
              sockets: { hand: [1, 2, 3] },
              boxes: { hit: [0, 0, 4, 4] },
            },
          ],
          playlist: { order: [0, 1, 0], repeat: 2, direction: "alternate", enabled: true },
          fade: { values: [0.2, 1, 0], times: [0, 0.5, 1], ease: ["ease", "steps(2)"], duration: 300 },
          cells: {
            width: 8,
            height: 8,
            along: "columns",
            margin: 1,
            spacing: [1, 1],
            first: 1,
            count: 2,
            duration: 90,
          },
          path: {
            points: [
              [0, 0, 5],
              [9, 9],
            ],
            closed: true,
            orient: true,
            durations: [40, 50],
            ease: "back-in",
          },
          rotate: { values: [0, 90], center: [4, 4], duration: 200 },
          scale: { values: [1, [2, 0.5]], center: [4, 4], duration: 200 },
        },
      ],
    },
    {
      name: "east",
      aliases: ["walk"],
      heading: 0,
      layers: [{ frames: [{ image: "sheet" }], path: { svg: "M0 0 Q5 5 9 0 A4 4 0 0 1 0 0", speed: 50 } }],
    },
    {
      name: "south",
      aliases: ["walk"],
      heading: 90,
      next: "south",
      layers: [
        {
          frames: [{ image: "keyed" }],
          path: {
            points: [
              [0, 0],
              [5, 5],
            ],
            jump: true,
            duration: 80,
            repeat: 1,
          },
        },
      ],
    },
  ],
};
