-- AlterTable
ALTER TABLE "Share" ADD COLUMN "showRevenue" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "SiteEventMark" (
    "siteKey" INTEGER NOT NULL,
    "mark" TEXT NOT NULL,
    "expiresAt" BIGINT NOT NULL,

    PRIMARY KEY ("siteKey", "mark")
) WITHOUT ROWID;

-- CreateIndex
CREATE INDEX "SiteEventMark_expiresAt_idx" ON "SiteEventMark"("expiresAt");
