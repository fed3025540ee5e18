-- AlterTable
ALTER TABLE "Site" ADD COLUMN "name" TEXT;
