-- The Networked Hangman database, for MySQL and MariaDB:
--
--     sudo mariadb < database.sql        (MariaDB)
--     mysql -u root -p < database.sql    (MySQL)
--
-- Then create a user for the server, as docs/hangman-mysql.md shows.
--
-- This DELETES every account in an existing `hangman` database. The server never runs the DROP.
-- It reads the CREATE TABLE and CREATE VIEW statements below, and runs those that are missing.

DROP DATABASE IF EXISTS hangman;
CREATE DATABASE hangman;
USE hangman;

-- The layout that this file describes. A server refuses a version that it does not know.
CREATE VIEW format_version AS SELECT 1 AS version;

CREATE TABLE accounts (
    -- UTF-8. Only a binary column keeps 'Bob', 'bob' and 'bob ' apart on every server.
    username VARBINARY(255) NOT NULL PRIMARY KEY,
    -- An Argon2id hash with its salt and parameters, never the password.
    password_hash VARCHAR(255) CHARACTER SET ascii NOT NULL
) ENGINE = InnoDB;

-- One row for each player of each game. Unlike a counter, a row is safe to write twice.
CREATE TABLE results (
    username VARBINARY(255) NOT NULL,
    game_id BIGINT UNSIGNED NOT NULL,
    won BOOLEAN NOT NULL,
    PRIMARY KEY (username, game_id),
    FOREIGN KEY (username) REFERENCES accounts (username) ON DELETE CASCADE
) ENGINE = InnoDB;

-- Everyone's record, for people at an SQL prompt.
CREATE VIEW records AS
    SELECT CONVERT(accounts.username USING utf8mb4) AS username,
           COUNT(CASE WHEN won THEN 1 END) AS wins,
           COUNT(CASE WHEN NOT won THEN 1 END) AS losses
    FROM accounts LEFT JOIN results ON results.username = accounts.username
    GROUP BY accounts.username;
