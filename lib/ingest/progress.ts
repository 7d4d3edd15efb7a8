/** How long work tells the operator what it is doing. `step` and `detail` may throw, to stop it. */
export interface Progress {
  /** Begins a step, ending the one before. */
  step: (title: string) => void;
  /** How far the step has come. It is called often. */
  detail: (text: string) => void;
  /** A line that stays on the screen. */
  note: (text: string) => void;
}

export function percent(fraction: number): string {
  return `${Math.floor(fraction * 100)}%`;
}
