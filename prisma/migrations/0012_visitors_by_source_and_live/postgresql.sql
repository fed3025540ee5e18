-- AlterTable
ALTER TABLE "FacetBacklog" ADD COLUMN     "minute" INTEGER;

-- AlterTable
ALTER TABLE "SiteDay" ADD COLUMN     "splitVisitors" BIGINT NOT NULL DEFAULT 0;

-- CreateTable
CREATE TABLE "PageMinute" (
    "siteKey" INTEGER NOT NULL,
    "minute" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "views" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "PageMinute_pkey" PRIMARY KEY ("siteKey","minute","hash")
);

-- CreateTable
CREATE TABLE "SourceMinute" (
    "siteKey" INTEGER NOT NULL,
    "minute" INTEGER NOT NULL,
    "code" INTEGER NOT NULL,
    "views" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "SourceMinute_pkey" PRIMARY KEY ("siteKey","minute","code")
);
