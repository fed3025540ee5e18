-- AlterTable
ALTER TABLE "Bot" ADD COLUMN     "generation" TEXT,
ADD COLUMN     "replacedKeyHash" TEXT,
ADD COLUMN     "wrongKeyAt" BIGINT,
ADD COLUMN     "wrongKeyWasReplaced" BOOLEAN;

-- AlterTable
ALTER TABLE "BotAudit" ADD COLUMN     "restartedAt" BIGINT;

-- CreateTable
CREATE TABLE "BotPastSettings" (
    "botId" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "channelRules" TEXT NOT NULL,
    "commands" TEXT NOT NULL,

    CONSTRAINT "BotPastSettings_pkey" PRIMARY KEY ("botId","day")
);

-- AddForeignKey
ALTER TABLE "BotPastSettings" ADD CONSTRAINT "BotPastSettings_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- A token or an invitation may name a bot that has been deleted since, whose id a newer bot has or could take.
UPDATE "ApiToken" SET "resources" = (
    SELECT COALESCE(json_agg("value"), '[]')::text FROM json_array_elements("ApiToken"."resources"::json)
    WHERE "value" ->> 'kind' <> 'bot' OR EXISTS (
        SELECT 1 FROM "Bot" WHERE "Bot"."id" = "value" ->> 'id' AND "Bot"."createdAt" <= "ApiToken"."createdAt"
    )
) WHERE "resources" LIKE '%"bot"%';
UPDATE "Invitation" SET "resources" = (
    SELECT COALESCE(json_agg("value"), '[]')::text FROM json_array_elements("Invitation"."resources"::json)
    WHERE "value" ->> 'kind' <> 'bot' OR EXISTS (
        SELECT 1 FROM "Bot" WHERE "Bot"."id" = "value" ->> 'id' AND "Bot"."createdAt" <= "Invitation"."createdAt"
    )
) WHERE "resources" LIKE '%"bot"%';
