-- CreateTable
CREATE TABLE "BotCost" (
    "botId" TEXT NOT NULL,
    "id" TEXT NOT NULL,
    "channel" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "currency" TEXT NOT NULL,
    "minor" BIGINT NOT NULL,
    "createdAt" BIGINT NOT NULL,

    PRIMARY KEY ("botId", "id"),
    CONSTRAINT "BotCost_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
