/** One row of the benchmark's table: a figure beside the baseline measured in the same run. */
export interface Finding {
  work: string;
  measured: string;
  baseline: string;
  /** Such as `43%`. */
  result: string;
  target: string;
  holds: boolean;
}

export interface BenchOptions {
  /** A run of seconds that shows the benchmark works. Its figures mean little. */
  quick: boolean;
}

export interface BenchLine {
  /** Selects it: `npm run bench -- <name>`. */
  name: string;
  /** Throws where what is stored differs from what was acknowledged. Progress goes to standard error. */
  run(options: BenchOptions): Promise<Finding[]>;
}
