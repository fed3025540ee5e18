-- CreateTable
CREATE TABLE "SiteReadingDay" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "measuredViews" BIGINT NOT NULL DEFAULT 0,
    "readViews" BIGINT NOT NULL DEFAULT 0,
    "seconds" BIGINT NOT NULL DEFAULT 0,
    "depth" BIGINT NOT NULL DEFAULT 0,

    PRIMARY KEY ("siteKey", "day")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "PageReadingDay" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "measuredViews" BIGINT NOT NULL DEFAULT 0,
    "readViews" BIGINT NOT NULL DEFAULT 0,
    "seconds" BIGINT NOT NULL DEFAULT 0,
    "depth" BIGINT NOT NULL DEFAULT 0,

    PRIMARY KEY ("siteKey", "day", "hash")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "PageReadingMonth" (
    "siteKey" INTEGER NOT NULL,
    "month" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "measuredViews" BIGINT NOT NULL,
    "readViews" BIGINT NOT NULL,
    "seconds" BIGINT NOT NULL,
    "depth" BIGINT NOT NULL,

    PRIMARY KEY ("siteKey", "month", "hash")
) WITHOUT ROWID;
