/** `npm run bench -- [--quick] [line …]` runs the named lines, or all, and exits 1 if one misses its target. */
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import type { Finding } from './line';
import { lines } from './lines';

const { values, positionals } = parseArgs({ options: { quick: { type: 'boolean' } }, allowPositionals: true });
const quick = values.quick ?? false;
const names = lines.map(({ name }) => name);
const unknown = positionals.find((name) => !names.includes(name));
if (unknown) {
  console.error(`There is no line "${unknown}". Choose from: ${names.join(', ')}.`);
  process.exit(1);
}

const findings: Finding[] = [];
for (const line of lines.filter(({ name }) => !positionals.length || positionals.includes(name))) {
  console.error(`Running ${line.name}…`);
  try {
    findings.push(...(await line.run({ quick })));
  } catch (error) {
    console.error(error);
    const result = `failed: ${(error as Error).message.split('\n')[0]}`;
    findings.push({ work: line.name, measured: '', baseline: '', result, target: '', holds: false });
    process.exitCode = 1;
  }
}

console.log(`\n${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.versions.node}\n`);
console.log('| Work | Footfall | Baseline | Result | Target | Holds |\n|---|---|---|---|---|---|');
for (const { work, measured, baseline, result, target, holds } of findings) {
  console.log(`| ${[work, measured, baseline, result, target, holds ? 'yes' : 'NO'].join(' | ')} |`);
}
if (quick) console.log('\nThis was a quick run: it shows that the benchmark works, and its figures mean little.');
else if (findings.some(({ holds }) => !holds)) process.exitCode = 1;
