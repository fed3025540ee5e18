-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "role" TEXT NOT NULL DEFAULT 'viewer',
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" DATETIME,
    "refreshTokenExpiresAt" DATETIME,
    "scope" TEXT,
    "password" TEXT,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Grant" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "userId" TEXT NOT NULL,
    "siteId" TEXT,
    "botId" TEXT,
    CONSTRAINT "Grant_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Grant_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Grant_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "tokenHash" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "note" TEXT NOT NULL DEFAULT '',
    "resources" TEXT NOT NULL DEFAULT '[]',
    "createdAt" DATETIME NOT NULL,
    "expiresAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "tokenHash" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "userId" TEXT,
    "scope" TEXT NOT NULL,
    "resources" TEXT,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "ApiToken_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Share" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "tokenHash" TEXT NOT NULL,
    "siteId" TEXT,
    "botId" TEXT,
    "name" TEXT NOT NULL DEFAULT '',
    "passwordHash" TEXT,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Share_siteId_fkey" FOREIGN KEY ("siteId") REFERENCES "Site" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Share_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Throttle" (
    "key" TEXT NOT NULL PRIMARY KEY,
    "attempts" INTEGER NOT NULL,
    "resetsAt" BIGINT NOT NULL
);

-- CreateTable
CREATE TABLE "AlertDestination" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "locale" TEXT NOT NULL,
    "target" TEXT NOT NULL,
    "topics" TEXT NOT NULL,
    "resources" TEXT,
    "silenceHours" INTEGER NOT NULL,
    "createdAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "AlertMessage" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "destinationId" TEXT NOT NULL,
    "condition" TEXT,
    "subject" TEXT,
    "alert" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "attempts" INTEGER NOT NULL,
    "nextAttemptAt" DATETIME NOT NULL,
    "lastError" TEXT,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "AlertMessage_destinationId_fkey" FOREIGN KEY ("destinationId") REFERENCES "AlertDestination" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Setting" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "JobLease" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "holder" TEXT NOT NULL,
    "expiresAt" BIGINT NOT NULL
);

-- CreateTable
CREATE TABLE "Bot" (
    "id" TEXT NOT NULL PRIMARY KEY,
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
    "createdAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "BotCount" (
    "botId" TEXT NOT NULL,
    "facet" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "count" BIGINT NOT NULL,

    PRIMARY KEY ("botId", "facet", "day", "name"),
    CONSTRAINT "BotCount_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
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

    PRIMARY KEY ("botId", "day"),
    CONSTRAINT "BotDay_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "BotMonth" (
    "botId" TEXT NOT NULL,
    "month" INTEGER NOT NULL,
    "users" INTEGER NOT NULL,

    PRIMARY KEY ("botId", "month"),
    CONSTRAINT "BotMonth_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "BotSketch" (
    "botId" TEXT NOT NULL,
    "span" TEXT NOT NULL,
    "channel" TEXT NOT NULL,
    "period" INTEGER NOT NULL,
    "bytes" BLOB NOT NULL,

    PRIMARY KEY ("botId", "span", "channel", "period"),
    CONSTRAINT "BotSketch_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "BotMark" (
    "botId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "expiresAt" BIGINT NOT NULL,
    "bits" BLOB NOT NULL,

    PRIMARY KEY ("botId", "name"),
    CONSTRAINT "BotMark_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "BotNote" (
    "botId" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,

    PRIMARY KEY ("botId", "day", "kind"),
    CONSTRAINT "BotNote_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "BotFault" (
    "botId" TEXT NOT NULL,
    "day" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "count" BIGINT NOT NULL,

    PRIMARY KEY ("botId", "day", "reason"),
    CONSTRAINT "BotFault_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "BotRedisLink" (
    "botId" TEXT NOT NULL PRIMARY KEY,
    "revision" BIGINT NOT NULL,
    "savedAt" BIGINT NOT NULL,
    CONSTRAINT "BotRedisLink_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "BotAudit" (
    "botId" TEXT NOT NULL PRIMARY KEY,
    "startedAt" BIGINT NOT NULL,
    "endsAt" BIGINT NOT NULL,
    "oneIn" INTEGER NOT NULL,
    "exact" INTEGER NOT NULL DEFAULT 0,
    "estimate" INTEGER NOT NULL DEFAULT 0,
    "sketch" BLOB,
    CONSTRAINT "BotAudit_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "BotAuditMember" (
    "botId" TEXT NOT NULL,
    "pseudonym" TEXT NOT NULL,

    PRIMARY KEY ("botId", "pseudonym"),
    CONSTRAINT "BotAuditMember_botId_fkey" FOREIGN KEY ("botId") REFERENCES "Bot" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SiteTotal" (
    "siteKey" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "views" BIGINT NOT NULL DEFAULT 0,
    "visitors" BIGINT NOT NULL DEFAULT 0,
    "firstDay" INTEGER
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

    PRIMARY KEY ("siteKey", "day")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "SiteHour" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "hour" INTEGER NOT NULL,
    "views" BIGINT NOT NULL DEFAULT 0,
    "visitors" BIGINT NOT NULL DEFAULT 0,
    "newVisitors" BIGINT NOT NULL DEFAULT 0,

    PRIMARY KEY ("siteKey", "day", "hour")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "SiteMinute" (
    "siteKey" INTEGER NOT NULL,
    "minute" INTEGER NOT NULL,
    "views" INTEGER NOT NULL DEFAULT 0,

    PRIMARY KEY ("siteKey", "minute")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "SiteFacetDay" (
    "siteKey" INTEGER NOT NULL,
    "facet" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "code" INTEGER NOT NULL,
    "count" BIGINT NOT NULL DEFAULT 0,

    PRIMARY KEY ("siteKey", "facet", "day", "code")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "PageTotal" (
    "siteKey" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "views" BIGINT NOT NULL DEFAULT 0,
    "visitorDays" BIGINT NOT NULL DEFAULT 0,

    PRIMARY KEY ("siteKey", "hash")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "PageDay" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "views" INTEGER NOT NULL DEFAULT 0,
    "visitors" INTEGER NOT NULL DEFAULT 0,

    PRIMARY KEY ("siteKey", "day", "hash")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "PageFacetDay" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "facet" INTEGER NOT NULL,
    "code" INTEGER NOT NULL,
    "views" INTEGER NOT NULL DEFAULT 0,

    PRIMARY KEY ("siteKey", "day", "hash", "facet", "code")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "RefusalDay" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "reason" TEXT NOT NULL,
    "count" BIGINT NOT NULL DEFAULT 0,
    "lastAt" BIGINT NOT NULL,
    "host" TEXT,

    PRIMARY KEY ("siteKey", "day", "reason")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "FacetBacklog" (
    "siteKey" INTEGER NOT NULL,
    "batch" BIGINT NOT NULL,
    "day" INTEGER NOT NULL,
    "sums" BLOB NOT NULL,

    PRIMARY KEY ("siteKey", "batch")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Import" (
    "key" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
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
    "touchedAt" BIGINT NOT NULL
);

-- CreateTable
CREATE TABLE "ImportDay" (
    "importKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "views" BIGINT NOT NULL,
    "visitors" BIGINT NOT NULL,

    PRIMARY KEY ("importKey", "day")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "ImportedDay" (
    "siteKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "importKey" INTEGER NOT NULL,
    "views" BIGINT NOT NULL,
    "visitors" BIGINT NOT NULL,

    PRIMARY KEY ("siteKey", "day")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "ImportPageDay" (
    "importKey" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "views" BIGINT NOT NULL,
    "visitors" BIGINT NOT NULL,

    PRIMARY KEY ("importKey", "day", "hash")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "ImportPage" (
    "importKey" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "path" TEXT NOT NULL,
    "views" BIGINT,
    "visitors" BIGINT,

    PRIMARY KEY ("importKey", "hash")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "ImportFacetDay" (
    "importKey" INTEGER NOT NULL,
    "facet" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    "code" INTEGER NOT NULL,
    "count" BIGINT NOT NULL,

    PRIMARY KEY ("importKey", "facet", "day", "code")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "SiteCarried" (
    "siteKey" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "startViews" BIGINT NOT NULL DEFAULT 0,
    "startVisitors" BIGINT NOT NULL DEFAULT 0,
    "importedViews" BIGINT NOT NULL DEFAULT 0,
    "importedVisitors" BIGINT NOT NULL DEFAULT 0,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "settledRevision" INTEGER NOT NULL DEFAULT 0
);

-- CreateTable
CREATE TABLE "PageCarried" (
    "siteKey" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "startViews" BIGINT NOT NULL DEFAULT 0,
    "startVisitors" BIGINT NOT NULL DEFAULT 0,
    "importedViews" BIGINT NOT NULL DEFAULT 0,
    "importedVisitors" BIGINT NOT NULL DEFAULT 0,

    PRIMARY KEY ("siteKey", "hash")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "ArchiveLoad" (
    "key" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "touchedAt" BIGINT NOT NULL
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

    PRIMARY KEY ("siteKey", "label", "day", "name", "source", "medium")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "RolledMonth" (
    "siteKey" INTEGER NOT NULL,
    "month" INTEGER NOT NULL,
    "views" BIGINT NOT NULL,

    PRIMARY KEY ("siteKey", "month")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "SiteFacetMonth" (
    "siteKey" INTEGER NOT NULL,
    "facet" INTEGER NOT NULL,
    "month" INTEGER NOT NULL,
    "code" INTEGER NOT NULL,
    "count" BIGINT NOT NULL,

    PRIMARY KEY ("siteKey", "facet", "month", "code")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "SiteReturnMonth" (
    "siteKey" INTEGER NOT NULL,
    "month" INTEGER NOT NULL,
    "lastDay" INTEGER NOT NULL,
    "dated" BIGINT NOT NULL,
    "undated" BIGINT NOT NULL,

    PRIMARY KEY ("siteKey", "month", "lastDay")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "PageMonth" (
    "siteKey" INTEGER NOT NULL,
    "month" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "views" BIGINT NOT NULL,
    "visitors" BIGINT NOT NULL,

    PRIMARY KEY ("siteKey", "month", "hash")
) WITHOUT ROWID;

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

    PRIMARY KEY ("siteKey", "month", "hash", "facet", "code")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "Site" (
    "key" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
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
    "createdAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "PageName" (
    "siteKey" INTEGER NOT NULL,
    "hash" BIGINT NOT NULL,
    "path" TEXT NOT NULL,
    "collidingPath" TEXT,

    PRIMARY KEY ("siteKey", "hash")
) WITHOUT ROWID;

-- CreateTable
CREATE TABLE "DeletedSite" (
    "key" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT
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
