-- AlterTable
ALTER TABLE "Site" ADD COLUMN     "arrivalDays" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "fetchTitles" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "goalPages" TEXT NOT NULL DEFAULT '[]',
ADD COLUMN     "measureReading" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "measureVitals" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "nameBrokenPages" BOOLEAN NOT NULL DEFAULT false,
ADD COLUMN     "publicTopPages" BOOLEAN NOT NULL DEFAULT false;
