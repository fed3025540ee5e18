/** What follows `next build`: makes its output work from any folder and under any path, and bundles the command. */
import { makeAssetsMovable, unlinkExternals } from '@/lib/server/next-internals.mjs';
import { bundleCommand } from './bundle-command';

unlinkExternals('.');
makeAssetsMovable('.');
await bundleCommand();
