/** A value read from the database, and read again on first use once it is older than `maxAgeMs`. */
export class Fresh<T> {
  private latest: { value: T; at: number } | undefined;
  private loading: Promise<T> | undefined;

  constructor(
    private readonly load: (previous: T | undefined) => Promise<T>,
    private readonly maxAgeMs: number,
  ) {}

  get(): T | Promise<T> {
    const at = performance.now();
    if (this.latest && at - this.latest.at < this.maxAgeMs) return this.latest.value;
    this.loading ??= this.load(this.latest?.value)
      .then((value) => {
        this.latest = { value, at };
        return value;
      })
      .finally(() => {
        this.loading = undefined;
      });
    return this.loading;
  }
}
