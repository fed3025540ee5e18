/** The baseline: reads a report and answers as much JSON as Footfall does, checking and storing nothing. */
import { executionAsyncResource } from 'node:async_hooks';
import { createServer } from 'node:http';

const counts = { sitePv: 123456, siteUv: 23456, pagePv: 3456, pageUv: 2456 };
const today = { sitePvToday: 123456, siteUvToday: 23456, pagePvToday: 3456, pageUvToday: 2456 };
const body = JSON.stringify({ counted: true, ...counts, ...today });

// As in lib/server/tune-engine.ts, so that the baseline is not slowed by what Footfall avoids.
process.nextTick(() => Object.assign(globalThis, { keptTick: executionAsyncResource() }));

const server = createServer((request, response) => {
  request.resume().on('end', () => {
    response.writeHead(200, { 'content-type': 'application/json', 'content-length': body.length }).end(body);
  });
});
server.listen(0, '127.0.0.1', () => process.send?.(server.address()));
process.on('disconnect', () => process.exit());
