-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "role" TEXT NOT NULL DEFAULT 'viewer',
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "User_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Session_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" TIMESTAMP(3),
    "refreshTokenExpiresAt" TIMESTAMP(3),
    "scope" TEXT,
    "password" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,
    "updatedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Verification_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Grant" (
    "id" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "siteId" TEXT,
    "botId" TEXT,

    CONSTRAINT "Grant_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "note" TEXT NOT NULL DEFAULT '',
    "resources" TEXT NOT NULL DEFAULT '[]',
    "createdAt" TIMESTAMP(3) NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Invitation_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "userId" TEXT,
    "scope" TEXT NOT NULL,
    "resources" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "ApiToken_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Share" (
    "id" TEXT NOT NULL,
    "tokenHash" TEXT NOT NULL,
    "siteId" TEXT,
    "botId" TEXT,
    "name" TEXT NOT NULL DEFAULT '',
    "passwordHash" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Share_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Throttle" (
    "key" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "resetsAt" BIGINT NOT NULL,

    CONSTRAINT "Throttle_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "AlertDestination" (
    "id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "locale" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "topics" TEXT NOT NULL,
    "resources" TEXT,
    "silenceHours" INTEGER NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "AlertDestination_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "AlertMessage" (
    "id" TEXT NOT NULL,
    "destinationId" TEXT NOT NULL,
    "condition" TEXT,
    "subject" TEXT,
    "alert" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "nextAttemptAt" TIMESTAMP(3) NOT NULL,
    "lastError" TEXT,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "AlertMessage_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Setting" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Setting_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "JobLease" (
    "name" TEXT NOT NULL,
    "holder" TEXT NOT NULL,
    "expiresAt" BIGINT NOT NULL,

    CONSTRAINT "JobLease_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Bot" (
    "id" TEXT NOT NULL,
    "keyHash" TEXT NOT NULL,
    "timeZone" TEXT NOT NULL,
    "retentionDays" INTEGER NOT NULL,
    "retentionMonths" INTEGER NOT NULL,
    "username" TEXT,
    "channelRules" TEXT NOT NULL DEFAULT '[]',
    "commands" TEXT NOT NULL DEFAULT '[]',
    "keptFromDay" INTEGER NOT NULL DEFAULT 0,
    "keptFromMonth" INTEGER NOT NULL DEFAULT 0,
    "revision" BIGINT NOT NULL DEFAULT 0,
    "lastEventAt" BIGINT,
    "simulated" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Bot_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "BotCount" (
    "botId" TEXT NOT NULL,
    "facet" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "count" BIGINT NOT NULL,

    CONSTRAINT "BotCount_pkey" PRIMARY KEY ("botId","facet","day","name")
);

-- CreateTable
CREATE TABLE "BotDay" (
    "botId" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "changedAt" BIGINT NOT NULL DEFAULT 0,
    "rolledUpAt" BIGINT NOT NULL DEFAULT -1,
    "users" INTEGER NOT NULL DEFAULT 0,
    "users7" INTEGER,
    "users30" INTEGER,
    "knownUsers" INTEGER,
    "newUsers" INTEGER,
    "withDayBefore" INTEGER,
    "withWeekBefore" INTEGER,
    "channelUsers" TEXT NOT NULL DEFAULT '[]',

    CONSTRAINT "BotDay_pkey" PRIMARY KEY ("botId","day")
);

-- CreateTable
CREATE TABLE "BotMonth" (
    "botId" TEXT NOT NULL,
    "month" INTEGER NOT NULL,
    "users" INTEGER NOT NULL,

    CONSTRAINT "BotMonth_pkey" PRIMARY KEY ("botId","month")
);

-- CreateTable
CREATE TABLE "BotSketch" (
    "botId" TEXT NOT NULL,
    "span" TEXT NOT NULL,
    "channel" TEXT NOT NULL,
    "period" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "BotSketch_pkey" PRIMARY KEY ("botId","span","channel","period")
);

-- CreateTable
CREATE TABLE "BotMark" (
    "botId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "expiresAt" BIGINT NOT NULL,
    "bits" BYTEA NOT NULL,

    CONSTRAINT "BotMark_pkey" PRIMARY KEY ("botId","name")
);

-- CreateTable
CREATE TABLE "BotNote" (
    "botId" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,

    CONSTRAINT "BotNote_pkey" PRIMARY KEY ("botId","day","kind")
);

-- CreateTable
CREATE TABLE "BotFault" (
    "botId" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "count" BIGINT NOT NULL,

    CONSTRAINT "BotFault_pkey" PRIMARY KEY ("botId","day","reason")
);

-- CreateTable
CREATE TABLE "BotRedisLink" (
    "botId" TEXT NOT NULL,
    "revision" BIGINT NOT NULL,
    "savedAt" BIGINT NOT NULL,

    CONSTRAINT "BotRedisLink_pkey" PRIMARY KEY ("botId")
);

-- CreateTable
CREATE TABLE "BotAudit" (
    "botId" TEXT NOT NULL,
    "startedAt" BIGINT NOT NULL,
    "endsAt" BIGINT NOT NULL,
    "oneIn" INTEGER NOT NULL,
    "exact" INTEGER NOT NULL DEFAULT 0,
    "estimate" INTEGER NOT NULL DEFAULT 0,
    "sketch" BYTEA,

    CONSTRAINT "BotAudit_pkey" PRIMARY KEY ("botId")
);

-- CreateTable
CREATE TABLE "BotAuditMember" (
    "botId" TEXT NOT NULL,
    "pseudonym" TEXT NOT NULL,

    CONSTRAINT "BotAuditMember_pkey" PRIMARY KEY ("botId","pseudonym")
);

-- CreateTable
CREATE TABLE "SiteTotal" (
    "siteKey" INTEGER NOT NULL,
    "views" BIGINT NOT NULL DEFAULT 0,
    "visitors" BIGINT NOT NULL DEFAULT 0,
    "firstDay" INTEGER,

    CONSTRAINT "SiteTotal_pkey" PRIMARY KEY ("siteKey")
);

-- CreateTable
CREATE TABLE "SiteDay" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "views" BIGINT NOT NULL DEFAULT 0,
    "visitors" BIGINT NOT NULL DEFAULT 0,
    "newVisitors" BIGINT NOT NULL DEFAULT 0,
    "viewsWithoutStorage" BIGINT NOT NULL DEFAULT 0,
    "newPages" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "SiteDay_pkey" PRIMARY KEY ("siteKey","day")
);

-- CreateTable
CREATE TABLE "SiteHour" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "hour" INTEGER NOT NULL,
    "views" BIGINT NOT NULL DEFAULT 0,
    "visitors" BIGINT NOT NULL DEFAULT 0,
    "newVisitors" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "SiteHour_pkey" PRIMARY KEY ("siteKey","day","hour")
);

-- CreateTable
CREATE TABLE "SiteMinute" (
    "siteKey" INTEGER NOT NULL,
    "minute" INTEGER NOT NULL,
    "views" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "SiteMinute_pkey" PRIMARY KEY ("siteKey","minute")
);

-- CreateTable
CREATE TABLE "SiteFacetDay" (
    "siteKey" INTEGER NOT NULL,
    "facet" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "code" INTEGER NOT NULL,
    "count" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "SiteFacetDay_pkey" PRIMARY KEY ("siteKey","facet","day","code")
);

-- CreateTable
CREATE TABLE "PageTotal" (
    "siteKey" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "views" BIGINT NOT NULL DEFAULT 0,
    "visitorDays" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "PageTotal_pkey" PRIMARY KEY ("siteKey","hash")
);

-- CreateTable
CREATE TABLE "PageDay" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "views" INTEGER NOT NULL DEFAULT 0,
    "visitors" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "PageDay_pkey" PRIMARY KEY ("siteKey","day","hash")
);

-- CreateTable
CREATE TABLE "PageFacetDay" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "facet" INTEGER NOT NULL,
    "code" INTEGER NOT NULL,
    "views" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "PageFacetDay_pkey" PRIMARY KEY ("siteKey","day","hash","facet","code")
);

-- CreateTable
CREATE TABLE "RefusalDay" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "count" BIGINT NOT NULL DEFAULT 0,
    "lastAt" BIGINT NOT NULL,
    "host" TEXT,

    CONSTRAINT "RefusalDay_pkey" PRIMARY KEY ("siteKey","day","reason")
);

-- CreateTable
CREATE TABLE "FacetBacklog" (
    "siteKey" INTEGER NOT NULL,
    "batch" BIGINT NOT NULL,
    "day" INTEGER NOT NULL,
    "sums" BYTEA NOT NULL,

    CONSTRAINT "FacetBacklog_pkey" PRIMARY KEY ("siteKey","batch")
);

-- CreateTable
CREATE TABLE "Import" (
    "key" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "siteKey" INTEGER NOT NULL,
    "state" TEXT NOT NULL,
    "fileName" TEXT NOT NULL,
    "summary" TEXT,
    "percent" INTEGER NOT NULL DEFAULT 0,
    "position" INTEGER NOT NULL DEFAULT 0,
    "countsForSite" INTEGER NOT NULL DEFAULT 0,
    "hasNamedPages" INTEGER NOT NULL DEFAULT 0,
    "createdAt" BIGINT NOT NULL,
    "touchedAt" BIGINT NOT NULL,

    CONSTRAINT "Import_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "ImportDay" (
    "importKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "views" BIGINT NOT NULL,
    "visitors" BIGINT NOT NULL,

    CONSTRAINT "ImportDay_pkey" PRIMARY KEY ("importKey","day")
);

-- CreateTable
CREATE TABLE "ImportedDay" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "importKey" INTEGER NOT NULL,
    "views" BIGINT NOT NULL,
    "visitors" BIGINT NOT NULL,

    CONSTRAINT "ImportedDay_pkey" PRIMARY KEY ("siteKey","day")
);

-- CreateTable
CREATE TABLE "ImportPageDay" (
    "importKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "views" BIGINT NOT NULL,
    "visitors" BIGINT NOT NULL,

    CONSTRAINT "ImportPageDay_pkey" PRIMARY KEY ("importKey","day","hash")
);

-- CreateTable
CREATE TABLE "ImportPage" (
    "importKey" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "path" TEXT NOT NULL,
    "views" BIGINT,
    "visitors" BIGINT,

    CONSTRAINT "ImportPage_pkey" PRIMARY KEY ("importKey","hash")
);

-- CreateTable
CREATE TABLE "ImportFacetDay" (
    "importKey" INTEGER NOT NULL,
    "facet" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "code" INTEGER NOT NULL,
    "count" BIGINT NOT NULL,

    CONSTRAINT "ImportFacetDay_pkey" PRIMARY KEY ("importKey","facet","day","code")
);

-- CreateTable
CREATE TABLE "SiteCarried" (
    "siteKey" INTEGER NOT NULL,
    "startViews" BIGINT NOT NULL DEFAULT 0,
    "startVisitors" BIGINT NOT NULL DEFAULT 0,
    "importedViews" BIGINT NOT NULL DEFAULT 0,
    "importedVisitors" BIGINT NOT NULL DEFAULT 0,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "settledRevision" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "SiteCarried_pkey" PRIMARY KEY ("siteKey")
);

-- CreateTable
CREATE TABLE "PageCarried" (
    "siteKey" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "startViews" BIGINT NOT NULL DEFAULT 0,
    "startVisitors" BIGINT NOT NULL DEFAULT 0,
    "importedViews" BIGINT NOT NULL DEFAULT 0,
    "importedVisitors" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "PageCarried_pkey" PRIMARY KEY ("siteKey","hash")
);

-- CreateTable
CREATE TABLE "ArchiveLoad" (
    "key" INTEGER NOT NULL,
    "touchedAt" BIGINT NOT NULL,

    CONSTRAINT "ArchiveLoad_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "LabelDay" (
    "siteKey" INTEGER NOT NULL,
    "label" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "medium" TEXT NOT NULL,
    "count" BIGINT NOT NULL DEFAULT 0,
    "conversions" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "LabelDay_pkey" PRIMARY KEY ("siteKey","label","day","name","source","medium")
);

-- CreateTable
CREATE TABLE "RolledMonth" (
    "siteKey" INTEGER NOT NULL,
    "month" INTEGER NOT NULL,
    "views" BIGINT NOT NULL,

    CONSTRAINT "RolledMonth_pkey" PRIMARY KEY ("siteKey","month")
);

-- CreateTable
CREATE TABLE "SiteFacetMonth" (
    "siteKey" INTEGER NOT NULL,
    "facet" INTEGER NOT NULL,
    "month" INTEGER NOT NULL,
    "code" INTEGER NOT NULL,
    "count" BIGINT NOT NULL,

    CONSTRAINT "SiteFacetMonth_pkey" PRIMARY KEY ("siteKey","facet","month","code")
);

-- CreateTable
CREATE TABLE "SiteReturnMonth" (
    "siteKey" INTEGER NOT NULL,
    "month" INTEGER NOT NULL,
    "lastDay" INTEGER NOT NULL,
    "dated" BIGINT NOT NULL,
    "undated" BIGINT NOT NULL,

    CONSTRAINT "SiteReturnMonth_pkey" PRIMARY KEY ("siteKey","month","lastDay")
);

-- CreateTable
CREATE TABLE "PageMonth" (
    "siteKey" INTEGER NOT NULL,
    "month" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "views" BIGINT NOT NULL,
    "visitors" BIGINT NOT NULL,

    CONSTRAINT "PageMonth_pkey" PRIMARY KEY ("siteKey","month","hash")
);

-- CreateTable
CREATE TABLE "PageFacetMonth" (
    "siteKey" INTEGER NOT NULL,
    "month" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "facet" INTEGER NOT NULL,
    "code" INTEGER NOT NULL,
    "views" BIGINT NOT NULL,
    "day1" INTEGER,
    "day2" INTEGER,
    "day3" INTEGER,
    "day4" INTEGER,
    "day5" INTEGER,
    "day6" INTEGER,
    "day7" INTEGER,
    "day8" INTEGER,
    "day9" INTEGER,
    "day10" INTEGER,
    "day11" INTEGER,
    "day12" INTEGER,
    "day13" INTEGER,
    "day14" INTEGER,
    "day15" INTEGER,
    "day16" INTEGER,
    "day17" INTEGER,
    "day18" INTEGER,
    "day19" INTEGER,
    "day20" INTEGER,
    "day21" INTEGER,
    "day22" INTEGER,
    "day23" INTEGER,
    "day24" INTEGER,
    "day25" INTEGER,
    "day26" INTEGER,
    "day27" INTEGER,
    "day28" INTEGER,
    "day29" INTEGER,
    "day30" INTEGER,
    "day31" INTEGER,

    CONSTRAINT "PageFacetMonth_pkey" PRIMARY KEY ("siteKey","month","hash","facet","code")
);

-- CreateTable
CREATE TABLE "Site" (
    "key" SERIAL NOT NULL,
    "id" TEXT NOT NULL,
    "domain" TEXT NOT NULL,
    "timeZone" TEXT NOT NULL,
    "aliases" TEXT NOT NULL,
    "keepParams" TEXT NOT NULL,
    "labels" TEXT NOT NULL,
    "autoEvents" TEXT NOT NULL,
    "publicCounts" BOOLEAN NOT NULL,
    "learnPaths" BOOLEAN NOT NULL,
    "sendDetail" BOOLEAN NOT NULL,
    "honourDoNotTrack" BOOLEAN NOT NULL,
    "simulated" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "Site_pkey" PRIMARY KEY ("key")
);

-- CreateTable
CREATE TABLE "PageName" (
    "siteKey" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "path" TEXT NOT NULL,
    "collidingPath" TEXT,

    CONSTRAINT "PageName_pkey" PRIMARY KEY ("siteKey","hash")
);

-- CreateTable
CREATE TABLE "DeletedSite" (
    "key" INTEGER NOT NULL,

    CONSTRAINT "DeletedSite_pkey" PRIMARY KEY ("key")
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Account_userId_idx" ON "Account"("userId");

-- CreateIndex
CREATE INDEX "Grant_userId_idx" ON "Grant"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_tokenHash_key" ON "Invitation"("tokenHash");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_tokenHash_key" ON "ApiToken"("tokenHash");

-- CreateIndex
CREATE UNIQUE INDEX "Share_tokenHash_key" ON "Share"("tokenHash");

-- CreateIndex
CREATE INDEX "AlertMessage_state_nextAttemptAt_idx" ON "AlertMessage"("state", "nextAttemptAt");

-- CreateIndex
CREATE UNIQUE INDEX "AlertMessage_destinationId_condition_key" ON "AlertMessage"("destinationId", "condition");

-- CreateIndex
CREATE INDEX "BotMark_botId_expiresAt_idx" ON "BotMark"("botId", "expiresAt");

-- CreateIndex
CREATE UNIQUE INDEX "Import_siteKey_id_key" ON "Import"("siteKey", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Site_id_key" ON "Site"("id");

-- AddForeignKey
ALTER TABLE "Session" ADD CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Account" ADD CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Grant" ADD CONSTRAINT "Grant_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Grant" ADD CONSTRAINT "Grant_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Grant" ADD CONSTRAINT "Grant_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ApiToken" ADD CONSTRAINT "ApiToken_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Share" ADD CONSTRAINT "Share_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Share" ADD CONSTRAINT "Share_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "AlertMessage" ADD CONSTRAINT "AlertMessage_destinationId_fkey" FOREIGN KEY ("destinationId") REFERENCES "AlertDestination"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BotCount" ADD CONSTRAINT "BotCount_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BotDay" ADD CONSTRAINT "BotDay_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BotMonth" ADD CONSTRAINT "BotMonth_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BotSketch" ADD CONSTRAINT "BotSketch_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BotMark" ADD CONSTRAINT "BotMark_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BotNote" ADD CONSTRAINT "BotNote_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BotFault" ADD CONSTRAINT "BotFault_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BotRedisLink" ADD CONSTRAINT "BotRedisLink_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BotAudit" ADD CONSTRAINT "BotAudit_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "BotAuditMember" ADD CONSTRAINT "BotAuditMember_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot"("id") ON DELETE CASCADE ON UPDATE CASCADE;
