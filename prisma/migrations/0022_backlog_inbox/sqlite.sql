-- Without AUTOINCREMENT, which would write one more page with every commit.
CREATE TABLE "BacklogInbox" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "rows" BLOB NOT NULL
);
