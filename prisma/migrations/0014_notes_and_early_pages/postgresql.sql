-- CreateTable
CREATE TABLE "EarlyPage" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,

    CONSTRAINT "EarlyPage_pkey" PRIMARY KEY ("siteKey","day","hash")
);

-- CreateTable
CREATE TABLE "SiteChartNote" (
    "siteKey" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,

    CONSTRAINT "SiteChartNote_pkey" PRIMARY KEY ("siteKey","id")
);

-- CreateTable
CREATE TABLE "BotChartNote" (
    "botId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,

    CONSTRAINT "BotChartNote_pkey" PRIMARY KEY ("botId","id")
);

-- AddForeignKey
ALTER TABLE "BotChartNote" ADD CONSTRAINT "BotChartNote_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot"("id") ON DELETE CASCADE ON UPDATE CASCADE;
