ALTER TABLE "Import" ADD COLUMN "isReplaced" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "SiteCarried" ADD COLUMN "undatedViews" BIGINT NOT NULL DEFAULT 0;
ALTER TABLE "SiteCarried" ADD COLUMN "replacedViews" BIGINT NOT NULL DEFAULT 0;
ALTER TABLE "PageCarried" ADD COLUMN "undatedViews" BIGINT NOT NULL DEFAULT 0;
ALTER TABLE "PageCarried" ADD COLUMN "undatedVisitors" BIGINT NOT NULL DEFAULT 0;
ALTER TABLE "PageCarried" ADD COLUMN "replacedViews" BIGINT NOT NULL DEFAULT 0;
ALTER TABLE "PageCarried" ADD COLUMN "replacedVisitors" BIGINT NOT NULL DEFAULT 0;

-- Totals without dates are what imported days do not account for. The columns that counters read stay as they are.
UPDATE "SiteCarried" SET "undatedViews" = MAX(0, "importedViews" - (
    SELECT COALESCE(SUM("views"), 0) FROM "ImportedDay" WHERE "ImportedDay"."siteKey" = "SiteCarried"."siteKey"
));

UPDATE "PageCarried" SET "undatedViews" = "importedViews", "undatedVisitors" = "importedVisitors";
UPDATE "PageCarried" SET
    "undatedViews" = MAX(0, "importedViews" - "dated"."views"),
    "undatedVisitors" = MAX(0, "importedVisitors" - "dated"."visitors")
FROM (
    SELECT d."siteKey", p."hash", SUM(p."views") AS "views", SUM(p."visitors") AS "visitors"
    FROM "ImportedDay" d JOIN "ImportPageDay" p ON p."importKey" = d."importKey" AND p."day" = d."day"
    GROUP BY d."siteKey", p."hash"
) AS "dated"
WHERE "dated"."siteKey" = "PageCarried"."siteKey" AND "dated"."hash" = "PageCarried"."hash";

-- Tables of page totals that a typed count switched off come back once it is cleared. A recount finds their sum.
UPDATE "Import" SET "isReplaced" = 1
WHERE "state" IN ('preview', 'applied') AND "countsForSite" = 0 AND "summary" LIKE '%"kind":"page-totals"%'
    AND "siteKey" IN (SELECT "siteKey" FROM "SiteCarried" WHERE "startViews" > 0);
UPDATE "SiteCarried" SET "revision" = "revision" + 1
WHERE "siteKey" IN (SELECT "siteKey" FROM "Import" WHERE "state" = 'applied' AND "isReplaced" = 1);
