-- AlterTable
ALTER TABLE "AlertDestination" ADD COLUMN     "attemptedAt" TIMESTAMP(3),
ADD COLUMN     "failure" TEXT;

-- AlterTable
ALTER TABLE "AlertMessage" ADD COLUMN     "awaitsEnd" BOOLEAN,
ADD COLUMN     "deliveredAt" TIMESTAMP(3),
ADD COLUMN     "failure" TEXT,
ADD COLUMN     "reached" TEXT;

-- A destination whose latest message failed shows that from the start. An earlier success is not taken over,
-- as any 2xx reply counted as one.
UPDATE "AlertDestination" SET ("attemptedAt", "failure") = (
    SELECT CASE WHEN "lastError" IS NOT NULL THEN "createdAt" END, "lastError" FROM "AlertMessage"
    WHERE "destinationId" = "AlertDestination"."id" AND ("state" = 'sent' OR "lastError" IS NOT NULL)
    ORDER BY "createdAt" DESC, "id" LIMIT 1
);
