-- Added in place, as a rebuilt table would forget the keys of deleted sites, which must not be used again.
ALTER TABLE "Site" ADD COLUMN "measureReading" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Site" ADD COLUMN "measureVitals" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Site" ADD COLUMN "arrivalDays" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Site" ADD COLUMN "goalPages" TEXT NOT NULL DEFAULT '[]';
ALTER TABLE "Site" ADD COLUMN "fetchTitles" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Site" ADD COLUMN "publicTopPages" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Site" ADD COLUMN "nameBrokenPages" BOOLEAN NOT NULL DEFAULT false;
