// These types describe the JSON that peril writes into a page. A long list of numbers is packed as one
// comma-separated string, with an empty field for a missing number. Positions are in map pixels.

export type Pair = [number, number];

/** The colours and scales that report/colour.h and colour.cpp define. Plain colours are "#rrggbb". */
export interface Palette {
  text: string;
  wall: string;
  floor: string;
  pit: string;
  hazard: string;
  player: string;
  prop: string;
  goal: string;
  hatch: string;
  /** Gradient stops are evenly spaced, and each is the number 0xRRGGBB. */
  heatStops: number[];
  changeStops: number[];
  topQuantile: number;
  widestChange: number; // doublings
  /** A layer's opacity over art, at its lowest value and at its highest. */
  opacityOverArt: Pair;
  wallOpacityOverArt: number;
}

export interface LayerData {
  id: string;
  title: string;
  unit: string;
  unknown: string;
  advice: string;
  /** What the layer is worked out from under a filter. With "none", filters leave it as it is. */
  source: "none" | "danger" | "deaths" | "killers" | "exposure";
  /** Layers with the same group share one colour scale, unless it is empty. */
  scaleGroup: string;
  /** The layer is drawn over the map's `before`. */
  isBefore: boolean;
  isChange: boolean;
  values: string;
  thin: string;
  low?: string;
  high?: string;
}

export interface MarkData {
  kind: string;
  id: string;
  at: Pair;
  boxes: number[][];
  line: Pair[];
}

export interface ArtData {
  pictures: { source: string; seeThrough: string }[];
  /** A stamp is a picture's index, a source rectangle (x, y, width, height), a 2x2 matrix and an opacity. */
  stamps: number[][];
  /** Each packed row is a stamp's index, x and y. */
  placed: string;
  isWhole: boolean;
  origin: Pair;
  scale: Pair;
}

export interface DeathsData {
  /** Each packed row is a death: its index in `cells`, x, y, the killer's x and y, killer, cause, persona, period, weight. */
  rows: string;
  isWhole: boolean;
  killers: string[];
  causes: string[];
  personaTitle: string;
  personas: string[];
  periods: string[];
  /** There is one packed list for each persona and period, of the seconds exposed in each of `cells`. */
  exposure: string[];
}

/** The walls and objects of a level. */
export interface LevelData {
  terrain: string[];
  terrainBlock: number;
  /** A shape is its packed corners, whether it is filled, and whether it is a hazard. */
  shapes: [string, boolean, boolean][];
  marks: MarkData[];
}

export interface MapData extends LevelData {
  origin: Pair;
  size: Pair;
  tile: Pair;
  /** Each cell of the layers is a square of this many tiles on a side. */
  block: number;
  columns: number;
  cells: string;
  units: { origin: Pair; scale: Pair };
  layers: LayerData[];
  before?: LevelData;
  /** Each finding is a packed list of its tiles' x and y, with its centre first. */
  findings: string[];
  art?: ArtData;
  deaths?: DeathsData;
}

export interface TrackData {
  id: string;
  role: "player" | "enemy" | "ally" | "shot" | "platform" | "hazard";
  half: Pair;
  /** In these five packed lists, each row is a tick and then the values from that tick. */
  path: string;
  facing: string;
  health: string;
  /** The value is an index into the replay's `states`. */
  states: string;
  /** The value is the tick in which the attack that is being wound up will land, or 0. */
  windUps: string;
}

export interface StateData {
  name: string;
  /** Each look that an actor takes in this state is a range, and a whole width in degrees. */
  cones: Pair[];
  /** How far past its body the blow reaches that this state winds up for, or 0. */
  reach: number;
}

/** A hit on the player. */
export interface HitData {
  isFatal: boolean;
  at: Pair;
  /** The id of the enemy that dealt it. */
  by?: string;
  /** Where that enemy or the hazard was: x, y, width and height. */
  box?: number[];
  /** For a fall, the last tick in which the player had ground under its feet. */
  fellFrom?: number;
}

export interface ReplayData {
  label: string;
  command: string;
  from: number;
  to: number;
  focus: number;
  tickRate: number;
  omitted: number;
  states: StateData[];
  tracks: TrackData[];
  /** Each packed row is a strike: tick, shape, x, y, facing, reach, spread. */
  strikes: string;
  events: { tick: number; text: string; thing?: string; hit?: HitData }[];
  /** At each of these ticks the level was reset, and only the things named stayed used. */
  resets: { tick: number; kept: string[] }[];
  beats: { id: string; on: number; off: number; offset: number }[];
}

export interface BrainData {
  title: string;
  nodes: { name: string; isState: boolean; entries: number; time: number; kills: number }[];
  edges: { from: number; to: number; label: string; isDashed: boolean }[];
}

export interface ChartData {
  kind: "lines" | "bars";
  xTitle: string;
  yTitle: string;
  /** A bar chart has one series, and its points go with `labels`. A point is x, value, low, high. */
  series: { name: string; points: number[][]; isMarks?: boolean }[];
  /** If a line chart has these, each x is an index into them. */
  xLabels?: string[];
  labels?: string[];
  most?: number;
}

/** The page of `run --watch` reloads itself once that script names a higher number. */
export interface WatchData {
  file: string;
  number: number;
}

export interface PageData {
  watch?: WatchData;
  palette: Palette;
  map?: MapData;
  replays?: ReplayData[];
  brains?: BrainData[];
  charts?: Record<string, ChartData>;
}
