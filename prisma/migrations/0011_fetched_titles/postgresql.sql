-- AlterTable
ALTER TABLE "PageTitle" ADD COLUMN     "hiddenImport" TEXT;

-- CreateTable
CREATE TABLE "TitleFetch" (
    "siteKey" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "title" TEXT,
    "needsSlash" BOOLEAN NOT NULL DEFAULT false,
    "problem" TEXT,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "dueAt" BIGINT,

    CONSTRAINT "TitleFetch_pkey" PRIMARY KEY ("siteKey","hash")
);

-- CreateTable
CREATE TABLE "TitleSource" (
    "siteKey" INTEGER NOT NULL,
    "typedOrigin" TEXT,
    "seenOrigin" TEXT,
    "candidates" TEXT,
    "origin" TEXT,
    "homeTitle" TEXT,
    "missingTitle" TEXT,
    "surveyedAt" BIGINT NOT NULL DEFAULT 0,
    "problem" TEXT,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "retryAt" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "TitleSource_pkey" PRIMARY KEY ("siteKey")
);
