/**
 * Preloaded into a server, to fail its dashboard thread by files in the data folder. `crash` ends it once. It cannot
 * start while `broken` is there, and does nothing while `stuck` is.
 */
const { existsSync, rmSync } = process.getBuiltinModule('node:fs');
const { join } = process.getBuiltinModule('node:path');
const { isMainThread } = process.getBuiltinModule('node:worker_threads');

const file = (name) => join(process.env.FOOTFALL_DATA_DIR, name);

function failIfAsked() {
  while (existsSync(file('stuck'))) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  if (!existsSync(file('crash'))) return;
  rmSync(file('crash'));
  process.exit(1);
}

if (!isMainThread) {
  if (existsSync(file('broken'))) throw new Error('The thread is broken');
  setInterval(failIfAsked, 20).unref();
}
