-- AlterTable
ALTER TABLE "FacetBacklog" ADD COLUMN "minute" INTEGER;

-- AlterTable
ALTER TABLE "SiteDay" ADD COLUMN "splitVisitors" BIGINT NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "PageMinute" (
    "siteKey" INTEGER NOT NULL,
    "minute" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "views" INTEGER NOT NULL DEFAULT 0,

    PRIMARY KEY ("siteKey", "minute", "hash")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "SourceMinute" (
    "siteKey" INTEGER NOT NULL,
    "minute" INTEGER NOT NULL,
    "code" INTEGER NOT NULL,
    "views" INTEGER NOT NULL DEFAULT 0,

    PRIMARY KEY ("siteKey", "minute", "code")
) WITHOUT ROWID;
