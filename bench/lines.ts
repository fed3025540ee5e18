import type { BenchLine } from './line';

export const lines: BenchLine[] = [];
