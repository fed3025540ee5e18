/** Preloaded into a server: ends its dashboard thread once a file named `crash` appears in the data folder. */
const { existsSync, rmSync } = process.getBuiltinModule('node:fs');
const { join } = process.getBuiltinModule('node:path');
const { isMainThread } = process.getBuiltinModule('node:worker_threads');

const file = join(process.env.FOOTFALL_DATA_DIR, 'crash');
function crashIfAsked() {
  if (!existsSync(file)) return;
  rmSync(file);
  process.exit(1);
}
if (!isMainThread) setInterval(crashIfAsked, 20).unref();
