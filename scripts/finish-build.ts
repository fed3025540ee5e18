/** What follows `next build`: makes its output work from any folder and under any path, and bundles the command. */
import { bundleCommand } from './bundle-command';
import { makeAssetsMovable } from './movable-assets';
import { unlinkExternals } from './unlink-externals';

unlinkExternals();
makeAssetsMovable();
await bundleCommand();
