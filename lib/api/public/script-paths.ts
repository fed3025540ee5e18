export const SDK_TARBALL_PATH = '/s/sdk/footfall-sdk.tgz';

/** The tracker's two names. The second is for themes that let their users change only the start of its address. */
export const SCRIPT_NAME = 't.js';
export const BUSUANZI_SCRIPT_NAME = 'busuanzi.pure.mini.js';
