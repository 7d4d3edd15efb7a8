/** The calls of the latest minute or month, as this process knows them. Later periods have higher numbers. */
export class Count {
  calls = 0;
  private period = 0;
  /** Admitted here, and not yet on their way to the database. */
  private unsaved = 0;

  callsIn(period: number): number {
    this.moveTo(period);
    return this.calls;
  }

  add(period: number, calls: number): void {
    if (!this.moveTo(period)) return;
    this.calls += calls;
    this.unsaved += calls;
  }

  markSaved(period: number, calls: number): void {
    if (period === this.period) this.unsaved -= calls;
  }

  /** A total that was read during a save may lack it, so the count never goes down. */
  learn(period: number, saved: number): void {
    if (this.moveTo(period)) this.calls = Math.max(this.calls, saved + this.unsaved);
  }

  /** False for a period that is over. */
  private moveTo(period: number): boolean {
    if (period > this.period) {
      this.period = period;
      this.calls = 0;
      this.unsaved = 0;
    }
    return period === this.period;
  }
}
