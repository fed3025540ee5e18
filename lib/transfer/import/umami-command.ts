/* eslint-disable no-restricted-syntax -- This SQL is shown to the owner, for another program’s database. Footfall never runs it. */
/**
 * For psql, on the database of a self-hosted Umami 2 or 3, which has no export of single views. It takes every column
 * of an event, as their set differs between versions.
 */
export function umamiCommand(websiteId?: string): string {
  const where = websiteId ? ` WHERE e.website_id = '${websiteId}'` : '';
  const query = `SELECT e.*, s.browser, s.os FROM website_event e LEFT JOIN session s USING (session_id)${where}`;
  return `\\copy (${query}) TO 'website_event.csv' CSV HEADER`;
}
