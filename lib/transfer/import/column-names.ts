/** The headings by which columns are known: of spreadsheets, and of Google Analytics and Matomo in their languages. */
import { columnKey, findColumn, type Table } from './table';

/** From a list with commas. Where a table has several, the first in the list is used. */
export function headings(list: string): string[] {
  return list.split(',').map(columnKey);
}

/** A line for each language, but for those of which only one word is known. */
export const COLUMN_NAMES = {
  date: headings(`date, day,
    日期, 统计日期, 时间,
    Datum, Fecha, Дата, 日付, 날짜, Tarih`),
  views: headings(`views, page views, pv, page pv, screen page views, nb_pageviews,
    浏览量(PV), 浏览量, 浏览次数, 浏览数, 访问量, 阅读量, 查看次数, 网页浏览量,
    瀏覽量, 瀏覽次數, 瀏覽數, 觀看次數, 網頁瀏覽量,
    Aufrufe, Seitenaufrufe, Seitenansichten,
    Vues, Pages vues, Vues de page,
    Vistas, Número de visitas a páginas, Páginas vistas,
    Visualizações, Visualizações de página, Exibições de página,
    Visualizzazioni, Visualizzazioni di pagina, Visualizzazioni pagina,
    Weergaven, Paginaweergaven,
    Wyświetlenia, Odsłony, Liczba odsłon,
    Görüntüleme, Görüntüleme sayısı, Sayfa görüntüleme sayısı, Sayfa gösterimleri,
    Просмотры, Просмотры страниц,
    Visningar, Visninger, Katselukerrat, Zobrazení, Перегляди, Tampilan, Số lần xem, Lượt xem,
    表示回数, ページビュー数, ページビュー,
    조회수, 페이지뷰 수, 페이지뷰`),
  visitors: headings(`visitors, unique visitors, uv, page uv, visitor days, active users, users, total users,
    nb_uniq_visitors, sum_daily_nb_uniq_visitors,
    访客数(UV), 访客数, 访客, 独立访客, 活跃用户, 活跃用户数, 用户, 用户数, 用户总数,
    不重複訪客數, 活躍使用者, 使用者, 使用者總數,
    Eindeutige Besucher, Besucher, Aktive Nutzer, Nutzer, Nutzer insgesamt,
    Visiteurs uniques, Visiteurs, Utilisateurs actifs, Utilisateurs, Nombre total d’utilisateurs,
    Visitantes únicos, Visitantes, Usuarios activos, Usuarios, Total de usuarios,
    Usuários ativos, Usuários, Total de usuários, Utilizadores ativos, Utilizadores,
    Visitatori unici, Utenti attivi, Utenti, Totale utenti,
    Unieke bezoekers, Actieve gebruikers, Gebruikers,
    Aktywni użytkownicy, Użytkownicy,
    Etkin kullanıcılar, Kullanıcılar,
    Уникальные посетители, Посетители, Активные пользователи, Пользователи, Всего пользователей,
    Aktiva användare, Aktive brugere, Aktive brukere, Aktiiviset käyttäjät, Aktivní uživatelé,
    Активні користувачі, Pengguna aktif, Số người dùng đang hoạt động,
    ユニークビジター数, アクティブ ユーザー, ユーザー, 総ユーザー数,
    고유 방문자 수, 활성 사용자, 사용자, 총 사용자`),
  path: headings(`path, page, url, page path, page url, page location, page path and screen class,
    page path + query string, page path + query string and screen class,
    路径, 页面, 页面 URL, 页面路径, 网页路径, 网页路径和屏幕类, 受访页面, 网址, 网页, 网页路径 + 查询字符串,
    網頁, 網頁路徑, 網頁路徑和畫面類別, 網頁路徑與畫面類別,
    Seite, Seitenpfad, Seitenpfad und Bildschirmklasse, Seitenpfad + Abfragestring,
    Chemin de la page, Chemin de la page et classe de l’écran, Chemin de la page + chaîne de requête,
    Página, Ruta de página, Ruta de página y clase de pantalla, Ruta de la página y clase de pantalla,
    Caminho da página, Caminho da página e classe da tela, Caminho da página e classe de ecrã,
    Pagina, Percorso pagina, Percorso pagina e classe schermata,
    Paginapad, Paginapad en schermklasse,
    Strona, Ścieżka strony, Ścieżka strony i klasa ekranu,
    Sayfa, Sayfa yolu, Sayfa yolu ve ekran sınıfı,
    Страница, Путь к странице, Путь к странице и класс экрана,
    ページ, ページパス, ページパスとスクリーン クラス,
    페이지, 페이지 경로, 페이지 경로 및 화면 클래스`),
};

/** In the heading of a column that counts weeks, months or hours, or that names the day of the week. */
export const OTHER_UNIT =
  /week|woche|semaine|semana|settimana|недел|星期|[周週曜]|요일|month|monat|mois|\bm[eê]se?\b|месяц|月|hour|stunde|heure|hora|小时/i;

export function findDateColumn(table: Table): number | undefined {
  // "Data" is the date in Italian, Polish and Portuguese, and something else in English.
  const isEnglish = findColumn(table, ['views', 'pageviews', 'pv']) !== undefined;
  return findColumn(table, isEnglish ? COLUMN_NAMES.date : [...COLUMN_NAMES.date, 'data']);
}

/** Too vague to be read as views unasked, but a sign that a row stands for more than one. */
const OTHER_COUNTS = headings('hits, count, reads, visits, total');

export function hasCountColumn(table: Table): boolean {
  return findColumn(table, [...COLUMN_NAMES.views, ...OTHER_COUNTS]) !== undefined;
}

export function hasKnownColumn(table: Pick<Table, 'keys'>): boolean {
  return Object.values(COLUMN_NAMES).some((names) => names.some((name) => table.keys.includes(name)));
}
