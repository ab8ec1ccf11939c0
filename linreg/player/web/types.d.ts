// What Python sends (see ../scene.py), and what the player's parts share. Every packed array arrives as a Matrix.

interface Matrix {
  rows: number;
  columns: number;
  values: Float64Array;
}
type Vector = ArrayLike<number>;
type Point = [number, number];

interface Figure {
  data: object[];
  layout: { xaxis: { type?: string }; yaxis: { range: Point; title?: { text: string } } };
}

interface RunScene {
  label: string;
  colour: string;
  stride: number; // how far one step moves the clock
  diverged: boolean;
  steps: Matrix;
  theta: Matrix;
  loss: Matrix;
  mse: Matrix | null; // null: twice the loss
  held: Matrix | null;
}

/** Rows of the data. `design` times θ is the prediction for as many of them as it has rows. */
interface Rows {
  x: Matrix | null; // null: placed by their prediction
  y: Matrix;
  group: Matrix | null; // an index into the panel's groups
  numbers: Matrix;
  labels: (string | number)[] | null; // what a data frame calls them
  held: Matrix | null;
  design: Matrix;
  weights: Matrix | null; // for the rows of `design`, at a mean of 1
  bars: Matrix | null; // the two ends of each row's error bar
}

/** Text, and numbers that are a row times θ with a shape undone. */
type Formula = (string | { row: Matrix; digits: number; signed: boolean; shape: string })[];

interface FitScene {
  layout: Figure["layout"];
  hover: string;
  points: Rows;
  residuals: number; // how many of the points, from the first, have theirs drawn
  line: { x: Matrix; design: Matrix; truth: Matrix | null } | null; // `design` has the rows of each group in turn
  groups: { label: string; colour: string; hasLine: boolean }[];
  formulas: Formula[]; // one for each line, unless the scene's equation says it all
  shapes: [string, string]; // what the two axes undo
  own: Pick<FitScene, "layout" | "hover" | "line" | "formulas" | "shapes"> | null; // in the data's own units
  caption: string;
  editable: boolean;
}

interface MapScene {
  kind: "contours" | "parabola" | "coefficients";
  title: string;
  figure: Figure;
  project: Matrix;
  unproject: Matrix | null; // from (x, y, 1) to θ
}

interface SolidScene {
  axes: { label: string; range: Point; ticks: [number, string][] }[];
  mesh: Matrix; // (x, y) or (x, y, height), in rows of `across` points
  across: number;
  design: Matrix | null;
  points: Matrix | null;
}

interface HandScene {
  factor: Matrix;
  target: Matrix;
  lasso: number[]; // the price of each coordinate's size, if there is a lasso
  fromData: Matrix;
  sliders: { label: string; range: Point }[];
  handles: { x: number; design: number[]; move: number[] }[];
}

/** Lines over a setting's values. The best is ringed on the first. */
interface SweepChart {
  figure: Figure;
  x: Matrix;
  lines: { label: string; colour: string; dotted: boolean; y: Matrix }[];
  ringed: number | null;
}

/** See ../sweep_scene.py. The scene's one run has a step for each value. It has no `equation`, and a `loss` only with `runs`. */
interface SweepScene {
  frames: {
    value: string;
    equation: string;
    figures: string;
    change: string;
    changes: object | null;
    inUse: boolean;
  }[];
  best: number | null; // a frame
  limit: number | null; // between two frames
  reference: string; // what the scene's `exact` is called
  glides: boolean;
  heights: Matrix | null; // for each frame, each point's y, or NaN if that fit lacks it
  fan: boolean;
  charts: SweepChart[] | null;
  runs: RunScene[] | null; // a whole run for each frame
}

interface Scene {
  id: string;
  lineage: string;
  mode: "run" | "exact" | "hand" | "race" | "sweep";
  rows: number;
  clock: string;
  pace: number[];
  seconds: number;
  colours: { points: string; exact: string; truth: string };
  runs: RunScene[];
  exact: number[];
  least: number;
  help: Record<string, string>; // see ../../wording/glossary.py
  quality?: { variance: number; r: number | null } | null; // of a single run
  endDigits?: number;
  equation: { target: string; names: string[]; digits: number[]; more: number; intercept: boolean; toData: Matrix };
  fit: FitScene;
  fits: { data: FitScene; straight: FitScene }; // made by the player, which sets `fit` to the one in view
  loss: { linear: Figure["layout"]; log: Figure["layout"] };
  map: MapScene;
  bowl: SolidScene | null;
  plane: SolidScene | null;
  hand: HandScene | null;
  sweep: SweepScene | null;
  snapshots: number[];
  caption: string;
  marks: { run: number; step: number; curve: "loss" | "held"; label: string }[]; // rings on the loss curves
  verdict: Verdict | null;
}

interface Verdict {
  text: string;
  status: string;
  remedies: { label: string; changes: object }[];
}

interface Views {
  panel: "data" | "straight" | "plane" | "snapshots";
  landscape: "map" | "bowl";
  log_loss: boolean | null;
}

interface Explanation {
  scene: string;
  step: number;
  lines: string[];
  rows: Rows | null;
  verdict: Verdict | null; // at the last step: the scene's, with the remedies that worked when tried
  downhill: number[]; // a short way against the gradient
  fall: number; // how the loss changes on that way
}

/** One run at one moment. Between two kept steps, `theta` and `loss` glide from one to the next. */
interface Frame {
  index: number;
  clock: number;
  theta: Vector;
  loss: number;
}

interface Stage {
  scene: Scene;
  frames: Frame[];
  ghost: RunScene | null;
  explanation: Explanation | null;
}

type Send = (action: { kind: string; [key: string]: unknown }) => void;

interface Look {
  text: string;
  background: string;
  font: string;
  size: number; // 1, or more in full screen
}

/** What a panel shows: a static figure, and three layers of marks over it. */
interface View {
  figure: Figure | null;
  still?(pen: import("./pen.js").Pen, stage: Stage): void;
  trail?(pen: import("./pen.js").Pen, run: RunScene, from: number, to: number): void;
  moving(pen: import("./pen.js").Pen, stage: Stage): void;
}

declare const Plotly: Record<"newPlot" | "relayout" | "purge" | "toImage", (...args: unknown[]) => Promise<string>>;
