-- CreateTable
CREATE TABLE "EarlyPage" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,

    PRIMARY KEY ("siteKey", "day", "hash")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "SiteChartNote" (
    "siteKey" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,

    PRIMARY KEY ("siteKey", "id")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "BotChartNote" (
    "botId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,

    PRIMARY KEY ("botId", "id"),
    CONSTRAINT "BotChartNote_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
