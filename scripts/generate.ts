/** Writes the source files that are derived from others. All of them land in folders named `generated`. */
import { generateDatabase } from './generate-database';
import { generateWorldMap } from './generate-world-map';

await generateDatabase();
generateWorldMap();
