// Where playback is. The clock counts steps, or in a race perhaps rows; `pace` says how it maps to time.

import { clamp, lastUpTo, rowOf } from "./matrix.js";

/** @param {RunScene} run @param {number} clock @param {boolean} glide @returns {Frame} */
export function frameAt(run, clock, glide) {
  const [steps, losses] = [run.steps.values, run.loss.values];
  const index = lastUpTo(steps, clock / run.stride + 1e-9);
  const theta = rowOf(run.theta, index);
  if (!glide || index === steps.length - 1) {
    return { index, clock: steps[index] * run.stride, theta, loss: losses[index] };
  }
  const share = (clock / run.stride - steps[index]) / (steps[index + 1] - steps[index]);
  const next = rowOf(run.theta, index + 1);
  return {
    index,
    clock,
    theta: theta.map((value, j) => value + share * (next[j] - value)),
    loss: losses[index] + share * (losses[index + 1] - losses[index]),
  };
}

export class Timeline {
  /** @param {Scene} scene */
  constructor(scene) {
    this.scene = scene;
    this.clock = scene.pace[0];
    this.end = scene.pace[scene.pace.length - 1];
  }

  get finished() {
    return this.clock >= this.end;
  }

  /** @param {number} seconds */
  advance(seconds) {
    const { pace } = this.scene;
    const last = pace.length - 1;
    const at = Math.min(lastUpTo(pace, this.clock), last - 1);
    const now = at + (this.clock - pace[at]) / (pace[at + 1] - pace[at]);
    const later = now + (last * seconds) / this.scene.seconds;
    const whole = Math.floor(later);
    this.clock = later < last ? pace[whole] + (later - whole) * (pace[whole + 1] - pace[whole]) : this.end;
  }

  /** Go to the last kept step at or before `clock`. @param {number} clock */
  seek(clock) {
    const wanted = clamp(clock, this.scene.pace[0], this.end);
    this.clock = Math.max(...this.scene.runs.map((run) => frameAt(run, wanted, false).clock));
  }

  /** @param {number} direction 1 or -1 */
  step(direction) {
    if (direction < 0) return this.seek(this.clock - 0.5);
    const ahead = this.scene.runs.map((run) => {
      return run.stride * (run.steps.values[frameAt(run, this.clock, false).index + 1] ?? Infinity);
    });
    this.clock = Math.min(this.end, ...ahead);
  }

  /** @param {boolean} glide */
  frames(glide) {
    const { runs, sweep } = this.scene;
    return runs.map((run) => frameAt(run, this.clock, glide && (sweep?.glides ?? true)));
  }
}
