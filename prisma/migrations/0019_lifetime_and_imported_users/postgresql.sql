-- CreateTable
CREATE TABLE "BotLifetime" (
    "botId" TEXT NOT NULL,
    "sinceDay" INTEGER NOT NULL,
    "wholeFromDay" INTEGER NOT NULL,
    "lastDay" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "BotLifetime_pkey" PRIMARY KEY ("botId")
);

-- CreateTable
CREATE TABLE "BotImport" (
    "botId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "fileName" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,

    CONSTRAINT "BotImport_pkey" PRIMARY KEY ("botId","id")
);

-- CreateTable
CREATE TABLE "BotImportSketch" (
    "botId" TEXT NOT NULL,
    "channel" TEXT NOT NULL,
    "importId" TEXT NOT NULL,
    "firstDay" INTEGER NOT NULL,
    "lastMonth" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "BotImportSketch_pkey" PRIMARY KEY ("botId","channel","importId","firstDay","lastMonth")
);

-- AddForeignKey
ALTER TABLE "BotLifetime" ADD CONSTRAINT "BotLifetime_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BotImport" ADD CONSTRAINT "BotImport_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BotImportSketch" ADD CONSTRAINT "BotImportSketch_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot"("id") ON DELETE CASCADE ON UPDATE CASCADE;
