-- AlterTable
ALTER TABLE "Session" ADD COLUMN     "isSignedWithHllSecret" BOOLEAN NOT NULL DEFAULT false;

-- AlterTable
ALTER TABLE "Share" ADD COLUMN     "frameOrigins" TEXT NOT NULL DEFAULT '[]';

-- Every session so far was signed with a key from HLL_SECRET.
UPDATE "Session" SET "isSignedWithHllSecret" = true;
