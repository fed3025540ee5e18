/** Preloaded into a server: stops the date at TEST_NOW, in every thread. Timers run as usual. */
const now = Date.parse(process.env.TEST_NOW);

Date.now = () => now;
globalThis.Date = new Proxy(Date, {
  construct: (RealDate, args, newTarget) => Reflect.construct(RealDate, args.length ? args : [now], newTarget),
});
