import { COLUMN_NAMES, findDateColumn, headings } from '@/lib/transfer/import/column-names';
import { readFlag } from '@/lib/transfer/import/counts';
import { rowRefusal } from '@/lib/transfer/import/row-refusals';
import { cellAt, findColumn, type Table } from '@/lib/transfer/import/table';
import type { FileFormat } from './format';
import { ADDRESS, readingOfTotals, type Columns } from './totals-reader';

/** The API writes its own names, and the dashboard's export translates them. */
const LABEL = headings(
  'label, 标签, 標籤, Bezeichnung, Nom, Etiqueta, Rótulo, Обозначение, ラベル, Etichetta, 라벨, Waarde, Etykieta, Etiket',
);
const UNIQUE_VIEWS = headings(`nb_hits, unique pageviews, 唯一页面浏览量, 不重複瀏覽數, Eindeutige Seitenansichten,
  Vues de page uniques, Vistas de páginas únicas, Exibições únicas de páginas, Уникальные просмотры страниц,
  ユニークページビュー, Visualizzazioni uniche, 고유 페이지뷰, Unieke paginaweergaven, Unikalne odsłony,
  Tekil sayfa gösterimleri`);

/** `metadata_url` in the API, `Metadata: url` or its translation in an export, and `url` in JSON. */
function metadataColumn(table: Table, name: string): number | undefined {
  const pattern = new RegExp(`(^|^metadata_|: ?)${name}$`, 'i');
  const column = table.header.cells.findIndex((heading) => pattern.test(heading.trim()));
  return column < 0 ? undefined : column;
}

function pageReader(table: Table, label: number): Columns['pageOf'] {
  const [url, segment] = [metadataColumn(table, 'url'), metadataColumn(table, 'segment')];
  const [subtable, aggregate] = [metadataColumn(table, 'idsubdatatable'), metadataColumn(table, 'is_aggregate')];
  return (row, views) => {
    if (readFlag(table, row, aggregate)) return 'total';
    const text = cellAt(row, label);
    const hasPagesBelow = cellAt(row, subtable) || cellAt(row, segment).startsWith('pageUrl=^') || ADDRESS.test(text);
    if (!text.includes('/') && hasPagesBelow && !cellAt(row, url)) throw rowRefusal('folder', table, row, label);
    if (cellAt(row, url)) return { address: cellAt(row, url), views };
    // Such as "Page URL not defined", and "/blog/ - Others" for the pages beyond a report's limit.
    if (!text.includes('/') || /(\s-\s[^/]+|\/Others)$/.test(text)) return 'noPage';
    // Matomo calls a folder's own page "index".
    return { address: text.replace(/\/index$/, '/'), views };
  };
}

/** The report of pages, for one period or by day. Its "visits" are neither views nor visitors. */
export const matomo: FileFormat = (table) => {
  const [path, views] = [findColumn(table, LABEL), findColumn(table, ['nbhits', ...COLUMN_NAMES.views])];
  if (path === undefined || views === undefined || findColumn(table, UNIQUE_VIEWS) === undefined) return undefined;
  const [date, visitors] = [findDateColumn(table), findColumn(table, COLUMN_NAMES.visitors)];
  return readingOfTotals('matomo', table, { date, path, views, visitors, pageOf: pageReader(table, path) });
};
