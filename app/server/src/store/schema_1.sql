CREATE TABLE warfog_settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- A row is a lease. It is deleted once it has expired, which frees that server's worlds.
CREATE TABLE warfog_servers (
    id TEXT PRIMARY KEY,
    address TEXT NOT NULL,
    expires_ms BIGINT NOT NULL
);

CREATE TABLE warfog_worlds (
    -- Random, so that nothing meant for a deleted world reaches a new one of the same name.
    id BIGINT PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    -- A JSON array of the ids of its modules, which its save alone does not tell.
    modules TEXT NOT NULL,
    server TEXT NOT NULL,
    -- The fence: it grows whenever the world is opened, and every write must name it.
    epoch BIGINT NOT NULL,
    last_entry BIGINT NOT NULL,
    time_ms BIGINT NOT NULL,
    -- The game time that was due at the Unix time wall_ms.
    due_ms BIGINT NOT NULL,
    wall_ms BIGINT NOT NULL,
    speed_permille BIGINT NOT NULL,
    paused BIGINT NOT NULL,
    failure TEXT
);

CREATE TABLE warfog_snapshots (
    world BIGINT PRIMARY KEY REFERENCES warfog_worlds ON DELETE CASCADE,
    -- The last journal entry that it includes.
    entry BIGINT NOT NULL,
    digest TEXT NOT NULL,
    save TEXT NOT NULL
);

-- One entry for each group of commands that was committed together.
CREATE TABLE warfog_journal (
    world BIGINT NOT NULL REFERENCES warfog_worlds ON DELETE CASCADE,
    entry BIGINT NOT NULL,
    commands TEXT NOT NULL,
    -- Of the commands and their replies.
    digest TEXT NOT NULL,
    -- The state's hashes by module after the commands, where they were taken.
    hashes TEXT,
    PRIMARY KEY (world, entry)
);

-- The replies to commands that had a request_id.
CREATE TABLE warfog_receipts (
    world BIGINT NOT NULL REFERENCES warfog_worlds ON DELETE CASCADE,
    request TEXT NOT NULL,
    digest TEXT NOT NULL,
    reply TEXT NOT NULL,
    wall_ms BIGINT NOT NULL,
    PRIMARY KEY (world, request)
);

CREATE TABLE warfog_tokens (
    world BIGINT NOT NULL REFERENCES warfog_worlds ON DELETE CASCADE,
    id TEXT NOT NULL,
    digest TEXT NOT NULL,
    player TEXT NOT NULL,
    read_only BIGINT NOT NULL,
    PRIMARY KEY (world, id)
);
