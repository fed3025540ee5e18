-- CreateTable
CREATE TABLE "PageTitle" (
    "siteKey" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "title" TEXT NOT NULL,
    "origin" TEXT NOT NULL,

    CONSTRAINT "PageTitle_pkey" PRIMARY KEY ("siteKey","hash")
);

-- CreateTable
CREATE TABLE "ImportPageTitle" (
    "importKey" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "title" TEXT NOT NULL,

    CONSTRAINT "ImportPageTitle_pkey" PRIMARY KEY ("importKey","hash")
);
