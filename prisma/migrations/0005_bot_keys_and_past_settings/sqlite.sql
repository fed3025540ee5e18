-- AlterTable
ALTER TABLE "Bot" ADD COLUMN "generation" TEXT;
ALTER TABLE "Bot" ADD COLUMN "replacedKeyHash" TEXT;
ALTER TABLE "Bot" ADD COLUMN "wrongKeyAt" BIGINT;
ALTER TABLE "Bot" ADD COLUMN "wrongKeyWasReplaced" BOOLEAN;

-- AlterTable
ALTER TABLE "BotAudit" ADD COLUMN "restartedAt" BIGINT;

-- CreateTable
CREATE TABLE "BotPastSettings" (
    "botId" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "channelRules" TEXT NOT NULL,
    "commands" TEXT NOT NULL,

    PRIMARY KEY ("botId", "day"),
    CONSTRAINT "BotPastSettings_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- A token or an invitation may name a bot that has been deleted since, whose id a newer bot has or could take.
UPDATE "ApiToken" SET "resources" = (
    SELECT json_group_array(json("value")) FROM json_each("ApiToken"."resources")
    WHERE json_extract("value", '$.kind') <> 'bot' OR EXISTS (
        SELECT 1 FROM "Bot" WHERE "Bot"."id" = json_extract("value", '$.id') AND "Bot"."createdAt" <= "ApiToken"."createdAt"
    )
) WHERE "resources" LIKE '%"bot"%';
UPDATE "Invitation" SET "resources" = (
    SELECT json_group_array(json("value")) FROM json_each("Invitation"."resources")
    WHERE json_extract("value", '$.kind') <> 'bot' OR EXISTS (
        SELECT 1 FROM "Bot" WHERE "Bot"."id" = json_extract("value", '$.id') AND "Bot"."createdAt" <= "Invitation"."createdAt"
    )
) WHERE "resources" LIKE '%"bot"%';
