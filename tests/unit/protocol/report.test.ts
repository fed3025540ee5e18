import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { BROWSERS, SOURCES, SYSTEMS } from '@/lib/protocol/codes';
import { decodeReport } from '@/lib/protocol/decode-report';
import { encodeReport, type Report } from '@/lib/protocol/report';
import { decodeTiming, encodeTiming } from '@/lib/protocol/timing';

const decode = (...bytes: number[]) => decodeReport(Uint8Array.from(bytes));

describe('a report', () => {
  it('has its fields in the published places', () => {
    const report: Report = {
      status: 2,
      source: 3,
      pageHash: 0xc9a70b60,
      browser: 12,
      os: 6,
      detail: 7,
      timeToFirstByte: 107,
      loadTime: 255,
    };
    const bytes = [2, 3, 0x60, 0x0b, 0xa7, 0xc9, 0xc6, 7, 107, 255];
    expect([...encodeReport(report)]).toEqual(bytes);
    expect(decode(...bytes)).toEqual({ ok: true, report });
  });

  it('is refused at another length or with another status', () => {
    for (const length of [0, 9, 11]) expect(decode(...Array(length).fill(1))).toMatchObject({ code: 'wrong_length' });
    for (const status of [0, 5, 255])
      expect(decode(status, ...Array(9).fill(0))).toMatchObject({ code: 'unknown_status' });
  });

  it('counts unknown codes as other', () => {
    expect(decode(1, 200, 0, 0, 0, 0, 0xff, 0, 255, 0)).toMatchObject({
      report: { source: 1, browser: 0, os: 0, timeToFirstByte: 0 },
    });
  });

  it.each([
    [1, 9, 0],
    [2, 255, 255],
    [3, 1, 0],
    [3, 2, 2],
    [3, 11, 11],
    [3, 12, 0],
    [4, 1, 1],
    [4, 2, 0],
  ])('of status %i reads detail %i as %i', (status, sent, detail) => {
    expect(decode(status, 0, 0, 0, 0, 0, 0, sent, 0, 0)).toMatchObject({ report: { detail } });
  });

  it('gives a report or a typed error for bytes of any length', () => {
    const bodies = fc.oneof(fc.uint8Array({ maxLength: 64 }), fc.uint8Array({ minLength: 10, maxLength: 10 }));
    fc.assert(
      fc.property(bodies, (body) => {
        const isKnownStatus = [1, 2, 3, 4].includes(body[0]!);
        const expected = body.length !== 10 ? { code: 'wrong_length' } : { code: 'unknown_status' };
        expect(decodeReport(body)).toMatchObject(body.length === 10 && isKnownStatus ? { ok: true } : expected);
      }),
    );
  });

  it('decodes from any bytes to fields in range, which then survive the trip', () => {
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 4 }), fc.uint8Array({ minLength: 9, maxLength: 9 }), (status, rest) => {
        const decoded = decode(status, ...rest);
        if (!decoded.ok) throw new Error(decoded.message);
        const { source, browser, os } = decoded.report;
        expect([SOURCES[source], BROWSERS[browser], SYSTEMS[os]]).not.toContain(undefined);
        expect(decodeReport(encodeReport(decoded.report))).toEqual(decoded);
      }),
    );
  });
});

describe('a timing', () => {
  it('is held to 1..254', () => {
    expect([0, 1, 100, 1_000, 60_000, 1e9].map(encodeTiming)).toEqual([1, 16, 107, 159, 254, 254]);
    expect([0, 255].map(decodeTiming)).toEqual([null, null]);
  });

  it('comes back within half a step', () => {
    fc.assert(
      fc.property(fc.double({ min: 1, max: 60_000, noNaN: true }), (ms) => {
        expect(Math.abs((decodeTiming(encodeTiming(ms))! + 1) / (ms + 1) - 1)).toBeLessThan(0.022);
      }),
    );
  });
});
