-- A large snapshot is a gzip file in parts, which are written one at a time. It takes effect when a row
-- of warfog_snapshots names it in parts. That row's save is then empty, and its digest is of the file.
CREATE TABLE warfog_snapshot_parts (
    world BIGINT NOT NULL REFERENCES warfog_worlds ON DELETE CASCADE,
    parts BIGINT NOT NULL,
    part BIGINT NOT NULL,
    bytes BYTEA NOT NULL,
    PRIMARY KEY (world, parts, part)
);
ALTER TABLE warfog_snapshots ADD COLUMN parts BIGINT;
ALTER TABLE warfog_old_snapshots ADD COLUMN parts BIGINT;

-- Journal entries up to this one are other builds', and are kept. Later ones that a snapshot includes
-- are deleted, a few at a time.
ALTER TABLE warfog_worlds ADD COLUMN kept_entry BIGINT NOT NULL DEFAULT 0;
UPDATE warfog_worlds
    SET kept_entry = coalesce((SELECT entry FROM warfog_snapshots WHERE world = id), 0);

-- It is 0 while a world is being created or deleted, which takes many transactions.
ALTER TABLE warfog_worlds ADD COLUMN is_listed BIGINT NOT NULL DEFAULT 1;

CREATE INDEX warfog_receipts_by_age ON warfog_receipts (world, wall_ms);
