-- AlterTable
ALTER TABLE "Site" ADD COLUMN "name" TEXT;

-- CreateTable
CREATE TABLE "SiteMeasure" (
    "siteKey" INTEGER NOT NULL,
    "measure" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "thatDay" TEXT NOT NULL,
    "afterwards" TEXT NOT NULL,
    "views" BIGINT NOT NULL DEFAULT 0,
    "missedViews" BIGINT NOT NULL DEFAULT 0,
    "changedAt" BIGINT,

    CONSTRAINT "SiteMeasure_pkey" PRIMARY KEY ("siteKey", "measure", "day")
);

-- No record was kept so far, so each counted day gets what its counts prove, and is otherwise unknown. The setting in
-- force holds from the last view on.
WITH "measures" ("measure") AS (
  VALUES ('details'), ('doNotTrack'), ('referrer'), ('campaign'), ('event'), ('country'), ('outbound'), ('download'), ('notFound')
), "settings" AS (
  SELECT "key" AS "siteKey", "measure", CASE WHEN CASE
    WHEN "measure" = 'details' THEN "sendDetail"
    WHEN "measure" = 'doNotTrack' THEN "honourDoNotTrack"
    WHEN "measure" IN ('referrer', 'campaign', 'event', 'country') THEN "labels" LIKE '%"' || "measure" || '"%'
    ELSE "labels" LIKE '%"event"%' AND "autoEvents" LIKE '%"' || "measure" || '"%'
  END THEN 'on' ELSE 'off' END AS "setting"
  FROM "Site" CROSS JOIN "measures"
), "labelled" AS (
  SELECT "siteKey", "day", "label" AS "measure" FROM "LabelDay"
  UNION SELECT "siteKey", "day", 'outbound' FROM "LabelDay" WHERE "label" = 'event' AND SUBSTR("name", 1, 9) = 'outbound:'
  UNION SELECT "siteKey", "day", 'download' FROM "LabelDay" WHERE "label" = 'event' AND SUBSTR("name", 1, 9) = 'download:'
  UNION SELECT "siteKey", "day", 'notFound' FROM "LabelDay" WHERE "label" = 'event' AND "name" = '404'
), "details" AS (
  -- Facet 4 holds returns and facet 5 further pages. Code 0 is a report without its detail.
  SELECT "siteKey", "day",
    SUM(CASE WHEN "code" > 0 THEN "count" ELSE 0 END) AS "detailed",
    SUM(CASE WHEN "code" = 0 AND "facet" = 4 THEN "count" ELSE 0 END) AS "bareReturns",
    SUM(CASE WHEN "code" = 0 AND "facet" = 5 THEN "count" ELSE 0 END) AS "barePages"
  FROM "SiteFacetDay" WHERE "facet" IN (4, 5) GROUP BY "siteKey", "day"
), "days" AS (
  SELECT c."siteKey", c."day", c."views", c."visitors", c."newVisitors",
    COALESCE(d."detailed", 0) + c."viewsWithoutStorage" AS "detailed",
    COALESCE(d."bareReturns", 0) AS "bareReturns", COALESCE(d."barePages", 0) AS "barePages"
  FROM "SiteDay" c LEFT JOIN "details" d ON d."siteKey" = c."siteKey" AND d."day" = c."day"
), "states" AS (
  SELECT s."siteKey", s."measure", s."setting", d."day", d."views", CASE
    WHEN s."measure" = 'details' THEN CASE
      -- Only the setting takes a further page's number away.
      WHEN d."barePages" > 0 THEN CASE WHEN d."detailed" > 0 THEN 'part' ELSE 'off' END
      -- Damaged storage also gives a bare return, but seldom.
      WHEN d."detailed" > 0 AND d."bareReturns" * 50 <= d."detailed" THEN 'on'
      WHEN d."detailed" = 0 AND d."bareReturns" > 0 AND s."setting" = 'off' THEN 'off'
      -- First uses have no detail, so a day of nothing else is the same either way.
      WHEN d."views" = d."newVisitors" THEN s."setting"
      ELSE 'unknown' END
    WHEN l."day" IS NOT NULL THEN 'on'
    -- Every visitor sends a country, while the other labels can have a quiet day.
    WHEN s."measure" = 'country' AND d."visitors" > 0 THEN 'off'
    ELSE 'unknown' END AS "state"
  FROM "settings" s JOIN "days" d ON d."siteKey" = s."siteKey"
  LEFT JOIN "labelled" l ON l."siteKey" = d."siteKey" AND l."day" = d."day" AND l."measure" = s."measure"
), "ordered" AS (
  SELECT *, LAG("state", 1, 'off') OVER "inOrder" AS "before", LEAD("day") OVER "inOrder" AS "nextDay"
  FROM "states" WINDOW "inOrder" AS (PARTITION BY "siteKey", "measure" ORDER BY "day")
)
INSERT INTO "SiteMeasure" ("siteKey", "measure", "day", "thatDay", "afterwards", "views", "missedViews")
SELECT "siteKey", "measure", "day", "state", CASE WHEN "nextDay" IS NULL THEN "setting" ELSE "state" END, "views",
  CASE WHEN "state" = 'on' THEN 0 ELSE "views" END
FROM "ordered" WHERE "state" <> "before" OR "nextDay" IS NULL
UNION ALL
SELECT "siteKey", "measure", 0, 'on', 'on', 0, 0
FROM "settings" WHERE "setting" = 'on' AND "siteKey" NOT IN (SELECT "siteKey" FROM "SiteDay");
