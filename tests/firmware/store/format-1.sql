-- A store as format 1 writes it. Every later release must open it whole, so it is never changed.
PRAGMA application_id = 1245859652;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE board (number INTEGER PRIMARY KEY, file TEXT NOT NULL);
CREATE TABLE games (number INTEGER PRIMARY KEY, started TEXT NOT NULL, summary TEXT NOT NULL, notes TEXT NOT NULL, record TEXT NOT NULL);
INSERT INTO "games" VALUES(1,'2026-12-25 04:07:24','fever, 2 players, not finished, in turn 2','seats red blue
open 0
setting table endless
setting own-turn-win off
setting max-slides 40
setting stalemate draw','game fever
rule table 11
player red-lion/blue-bird
player blue-tarzan/white-lion
start white-bird/red-mosquito
place red-lion/white-bird 1,0
');
INSERT INTO "games" VALUES(2,'2026-12-25 04:07:24','race, 2 players, not finished, in turn 1','seats blue red
open 1
setting all-dice on
setting touch-move on
setting coconuts 2
again roll 2 3 3 4
doubted 3,3 off','game race
rule coconuts 2
player blue
player red
roll 1 2 5 6
monkey hut 5
');
CREATE TABLE readings (number INTEGER PRIMARY KEY, start INTEGER NOT NULL, text TEXT NOT NULL);
CREATE TABLE settings (name TEXT NOT NULL UNIQUE, value TEXT NOT NULL);
INSERT INTO "settings" VALUES('coconuts','2');
CREATE TABLE tiles (number INTEGER PRIMARY KEY, tile TEXT NOT NULL, tag TEXT UNIQUE);
INSERT INTO "tiles" VALUES(1,'red-mosquito/blue-tarzan','04000000000000');
INSERT INTO "tiles" VALUES(2,'red-mosquito/yellow-tarzan',NULL);
COMMIT;
