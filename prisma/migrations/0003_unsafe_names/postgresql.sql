-- CreateTable
CREATE TABLE "RefusedName" (
    "siteKey" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,

    CONSTRAINT "RefusedName_pkey" PRIMARY KEY ("siteKey","hash")
);

-- Page identity is not written in SQL, so the names are removed by lib/server/upgrade-names.ts, which this row calls for.
INSERT INTO "Setting" ("name", "value") SELECT 'unsafeNames', 'to remove' WHERE EXISTS (SELECT 1 FROM "Site");
