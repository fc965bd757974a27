// The data that the program writes into a page. Long lists of numbers are one string, with commas
// between them and nothing for a missing one. Positions are in the pixels of the map's frame.

export type Pair = [number, number];

export interface LayerData {
  id: string;
  title: string;
  unit: string;
  unknown: string;
  advice: string;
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
  /** The picture; the part's left, top, width and height; four numbers of its turn; its opacity. */
  stamps: number[][];
  /** A stamp, x and y, again and again. */
  placed: string;
  isWhole: boolean;
  origin: Pair;
  scale: Pair;
}

export interface DeathsData {
  /** For each: its place in `cells`, x, y, the killer's x and y, killer, cause, persona, period, weight. */
  rows: string;
  isWhole: boolean;
  killers: string[];
  causes: string[];
  personaTitle: string;
  personas: string[];
  periods: string[];
  /** Seconds exposed, for each persona and each period in turn, and within those for each of `cells`. */
  exposure: string[];
}

export interface MapData {
  origin: Pair;
  size: Pair;
  tile: Pair;
  /** The tiles along one side of a cell of the layers. */
  block: number;
  columns: number;
  cells: string;
  terrain: string[];
  terrainBlock: number;
  units: { origin: Pair; scale: Pair };
  layers: LayerData[];
  marks: MarkData[];
  /** For each finding, its centre and then the rest of its tiles, as x, y, x, y. */
  findings: string[];
  art?: ArtData;
  deaths?: DeathsData;
}

export interface TrackData {
  id: string;
  role: "player" | "enemy" | "ally" | "shot";
  half: Pair;
  /** Each of these is a tick and its values, again and again. */
  path: string;
  facing: string;
  health: string;
  states: string;
}

export interface ReplayData {
  label: string;
  command: string;
  from: number;
  to: number;
  focus: number;
  tickRate: number;
  omitted: number;
  stateNames: string[];
  tracks: TrackData[];
  /** Tick, shape, x, y, facing, reach, spread. */
  strikes: string;
  events: { tick: number; text: string; thing?: string; at?: Pair }[];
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
  /** For bars there is one, and its points go with `labels`. A point is x, value, low, high. */
  series: { name: string; points: number[][] }[];
  labels?: string[];
  most?: number;
}

export interface PageData {
  map?: MapData;
  replays?: ReplayData[];
  brains?: BrainData[];
  charts?: Record<string, ChartData>;
}
