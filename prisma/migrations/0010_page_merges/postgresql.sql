-- CreateTable
CREATE TABLE "PageMerge" (
    "siteKey" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "intoHash" BIGINT NOT NULL,
    "parentHash" BIGINT NOT NULL,

    CONSTRAINT "PageMerge_pkey" PRIMARY KEY ("siteKey","hash")
);

-- CreateIndex
CREATE INDEX "PageMerge_siteKey_intoHash_idx" ON "PageMerge"("siteKey", "intoHash");
