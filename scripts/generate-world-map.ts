/**
 * Projects the map once, so that neither the server nor a browser needs a geometry library. It has coasts and a point
 * for each country or region, and no borders: those are disputed, and would hide small places with many visitors.
 * The data is Natural Earth's (public domain), by way of world-atlas.
 */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { geoArea, geoCentroid, geoEqualEarth, geoPath, type GeoContext, type GeoProjection } from 'd3-geo';
import { feature } from 'topojson-client';

const WIDTH = 720;
const ANTARCTIC_LATITUDE = -60;
const OUTPUT = 'components/sites/labels/generated';

type Point = [number, number];
type Shape = GeoJSON.Feature<GeoJSON.Polygon | GeoJSON.MultiPolygon>;

/** Longitude and latitude of places that the atlas draws as part of another, or gives no number. */
const UNNUMBERED: Record<string, Point> = {
  BQ: [-68, 12],
  CC: [97, -12],
  CX: [106, -10],
  GF: [-53, 4],
  GI: [-5, 36],
  GP: [-62, 16],
  MQ: [-61, 15],
  RE: [56, -21],
  SJ: [16, 78],
  TK: [-172, -9],
  TV: [179, -9],
  UM: [-177, 28],
  XK: [21, 43],
  YT: [45, -13],
};

function readShapes(file: string, object: string): Shape[] {
  const topology = JSON.parse(readFileSync(createRequire(import.meta.url).resolve(`world-atlas/${file}`), 'utf8'));
  return (feature(topology, topology.objects[object]) as unknown as { features: Shape[] }).features;
}

function polygonsOf({ geometry }: Shape): GeoJSON.Polygon[] {
  if (geometry.type === 'Polygon') return [geometry];
  return geometry.coordinates.map((coordinates) => ({ type: 'Polygon', coordinates }));
}

/** Whole steps from point to point: a fraction of the size of d3's own path text. */
function outline(projection: GeoProjection, land: GeoJSON.Geometry): string {
  let text = '';
  let last: Point = [0, 0];
  const pen: Partial<GeoContext> = {
    moveTo(x, y) {
      last = [Math.round(x), Math.round(y)];
      text += `M${last.join(' ')}l0 0`;
    },
    lineTo(x, y) {
      const [dx, dy] = [Math.round(x) - last[0], Math.round(y) - last[1]];
      if (Math.abs(dx) + Math.abs(dy) < 2) return;
      last = [last[0] + dx, last[1] + dy];
      text += ` ${dx} ${dy}`;
    },
    closePath: () => void (text += 'z'),
  };
  geoPath(projection, pen as GeoContext)(land);
  return text.replaceAll(' -', '-');
}

/** The middle of each one's largest piece, so that far-off islands do not pull it out to sea. */
function centres(): Record<string, Point> {
  const pieces = readShapes('countries-50m.json', 'countries').flatMap((shape) => {
    const code = shape.id && new Intl.Locale(`und-${shape.id}`).region;
    return code ? polygonsOf(shape).map((polygon) => ({ code, polygon, area: geoArea(polygon) })) : [];
  });
  pieces.sort((a, b) => a.area - b.area);
  return { ...UNNUMBERED, ...Object.fromEntries(pieces.map(({ code, polygon }) => [code, geoCentroid(polygon)])) };
}

export function generateWorldMap(): void {
  const isInhabited = (polygon: GeoJSON.Polygon): boolean => geoCentroid(polygon)[1] > ANTARCTIC_LATITUDE;
  const geometries = readShapes('land-110m.json', 'land').flatMap(polygonsOf).filter(isInhabited);
  const land: GeoJSON.Geometry = { type: 'GeometryCollection', geometries };
  const places = centres();
  const islands: GeoJSON.Geometry = {
    type: 'MultiPoint',
    coordinates: Object.values(places).filter(([, y]) => y > ANTARCTIC_LATITUDE),
  };
  const everything: GeoJSON.Geometry = { type: 'GeometryCollection', geometries: [land, islands] };
  // The cut falls in the Bering Strait.
  const projection = geoEqualEarth().rotate([-11, 0]).fitWidth(WIDTH, everything);
  const height = Math.ceil(geoPath(projection).bounds(everything)[1][1]);
  const points = Object.entries(places).map(([code, centre]) => [code, projection(centre)?.map(Math.round)]);
  const map = { width: WIDTH, height, land: outline(projection, land), points: Object.fromEntries(points) };
  mkdirSync(OUTPUT, { recursive: true });
  writeFileSync(`${OUTPUT}/world-map.json`, JSON.stringify(map));
}
