-- CreateTable
CREATE TABLE "RevenueDay" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "event" TEXT NOT NULL,
    "currency" TEXT NOT NULL,
    "amount" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "RevenueDay_pkey" PRIMARY KEY ("siteKey","day","event","currency")
);

-- CreateTable
CREATE TABLE "ConversionDay" (
    "siteKey" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "event" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "currency" TEXT NOT NULL,
    "events" BIGINT NOT NULL DEFAULT 0,
    "conversions" BIGINT NOT NULL DEFAULT 0,
    "amount" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "ConversionDay_pkey" PRIMARY KEY ("siteKey","kind","day","event","name","currency")
);

-- CreateTable
CREATE TABLE "LandingConversionDay" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "event" TEXT NOT NULL,
    "hash" BIGINT NOT NULL,
    "currency" TEXT NOT NULL,
    "events" BIGINT NOT NULL DEFAULT 0,
    "conversions" BIGINT NOT NULL DEFAULT 0,
    "amount" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "LandingConversionDay_pkey" PRIMARY KEY ("siteKey","day","event","hash","currency")
);

-- CreateTable
CREATE TABLE "ArrivalDay" (
    "siteKey" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "arrivals" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "ArrivalDay_pkey" PRIMARY KEY ("siteKey","kind","day","name")
);

-- CreateTable
CREATE TABLE "PageReferrerDay" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "host" TEXT NOT NULL,
    "arrivals" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "PageReferrerDay_pkey" PRIMARY KEY ("siteKey","day","hash","host")
);

-- CreateTable
CREATE TABLE "BrokenPageDay" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "views" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "BrokenPageDay_pkey" PRIMARY KEY ("siteKey","day","hash")
);
