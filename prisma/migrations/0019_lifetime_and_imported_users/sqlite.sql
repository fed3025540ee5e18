-- CreateTable
CREATE TABLE "BotLifetime" (
    "botId" TEXT NOT NULL PRIMARY KEY,
    "sinceDay" INTEGER NOT NULL,
    "wholeFromDay" INTEGER NOT NULL,
    "lastDay" INTEGER NOT NULL,
    "bytes" BLOB NOT NULL,
    CONSTRAINT "BotLifetime_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "BotImport" (
    "botId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "fileName" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,

    PRIMARY KEY ("botId", "id"),
    CONSTRAINT "BotImport_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "BotImportSketch" (
    "botId" TEXT NOT NULL,
    "channel" TEXT NOT NULL,
    "importId" TEXT NOT NULL,
    "firstDay" INTEGER NOT NULL,
    "lastMonth" INTEGER NOT NULL,
    "bytes" BLOB NOT NULL,

    PRIMARY KEY ("botId", "channel", "importId", "firstDay", "lastMonth"),
    CONSTRAINT "BotImportSketch_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
