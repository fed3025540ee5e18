-- CreateTable
CREATE TABLE "PageTitle" (
    "siteKey" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "title" TEXT NOT NULL,
    "origin" TEXT NOT NULL,

    PRIMARY KEY ("siteKey", "hash")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "ImportPageTitle" (
    "importKey" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "title" TEXT NOT NULL,

    PRIMARY KEY ("importKey", "hash")
) WITHOUT ROWID;
