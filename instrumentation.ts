import type { Instrumentation } from 'next';

/** Next calls this with whatever a page throws. Its bundle shares no module with the server, only `globalThis`. */
export const onRequestError: Instrumentation.onRequestError = (...failure) =>
  globalThis.footfallOnPageError?.(...failure);
