import fc from 'fast-check';
import { restartNumbering } from './numbering';

fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 20_250_310) });

// This runs before each file. A worker keeps its modules, and the files that it ran before differ from run to run.
restartNumbering();
