-- CreateTable
CREATE TABLE "BacklogInbox" (
    "id" INTEGER NOT NULL,
    "rows" BYTEA NOT NULL,

    CONSTRAINT "BacklogInbox_pkey" PRIMARY KEY ("id")
);
