//! `warfog backup`, and SQLite files that have been lost.

use std::{fs, os::unix::fs::PermissionsExt};

use serde_json::json;

use crate::{
    client::HOST,
    players::{BusyPlayers, busy_scenario},
    process::{Deployment, eventually, march, refusal, success},
};

#[test]
fn a_backup_under_load_restores_every_command_acknowledged_before_it() {
    let deployment = Deployment::sqlite().with(&busy_scenario());
    let server =
        deployment.serve(&["--snapshot-every", "60", "--max-rate", "1000", "--tick-ms", "10"]);
    let players = BusyPlayers::start(&server);
    let backups = ["a.db", "b.db", "c.db"].map(|file| {
        players.play(40);
        // A small backup can fit between two commits. Such a one shows nothing, and is made again.
        eventually("a backup during which somebody played", || {
            let acknowledged = players.acknowledged();
            success(deployment.tool(&["backup", file]));
            if players.acknowledged() > acknowledged {
                return Some((file, acknowledged));
            }
            fs::remove_file(deployment.folder.path().join(file)).unwrap();
            None
        })
    });
    players.play(10);
    let played = players.stop();
    assert_eq!(server.metric("storage_failures_total"), 0);
    drop(server);

    // The last is restored by another build, as after an upgrade.
    for ((file, acknowledged), flags) in
        backups.into_iter().zip([&[][..], &[], &["--build", "next"]])
    {
        let mode = deployment.folder.path().join(file).metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0);
        let restored = deployment.serve(&[&["--database", file, "--paused"], flags].concat());
        let mut found = 0;
        for (token, marches) in &played {
            let started = restored.started_marches(token);
            assert!(marches.starts_with(&started), "{file} has other marches than were played");
            found += started.len() as u64;
        }
        assert!(found >= acknowledged, "{file} has {found} of {acknowledged} commands");
        restored.ask(&played[0].0, march("red")).ok();
    }
}

#[test]
fn a_backup_that_cannot_be_made_says_why_and_leaves_no_file() {
    let deployment = Deployment::sqlite();
    drop(deployment.serve(&[]));
    let path = |name| deployment.folder.path().join(name);
    for name in ["taken.db", "stale.db-wal", "empty.db"] {
        fs::write(path(name), if name == "empty.db" { "" } else { "keep this" }).unwrap();
    }
    let count_files = || fs::read_dir(&deployment.folder).unwrap().count();
    success(deployment.tool(&["backup", "of a killed server's.db"]));
    let files = count_files();
    for (arguments, cause) in [
        (&["taken.db"][..], "taken.db\" exists already"),
        (&["warfog.db"], "warfog.db\" exists already"),
        (&["stale.db"], "stale.db-wal\" exists already"),
        (&["no/folder.db"], "No such file"),
        (&["new.db", "--database", "absent.db"], "\"absent.db\": No such file"),
        (&["new.db", "--database", "empty.db"], "no server has used it"),
        (&["new.db", "--database", "scenario.json"], "not a database"),
        (&["new.db", "--database", "host=db password=hunter2"], "pg_dump"),
    ] {
        let message = refusal(deployment.tool(&[&["backup"], arguments].concat()));
        assert!(message.contains(cause) && !message.contains("hunter2"), "{message}");
    }
    assert_eq!((count_files(), fs::read(path("taken.db")).unwrap()), (files, b"keep this".into()));
}

#[test]
fn an_empty_or_missing_file_beside_its_wal_is_refused_and_the_wal_is_kept() {
    let deployment = Deployment::sqlite();
    let server = deployment.serve(&["--paused"]);
    let red = server.token("red");
    server.ask(&red, march("red")).ok();
    drop(server);
    let (file, wal_file) = (&deployment.database, format!("{}-wal", deployment.database));
    let (contents, wal) = (fs::read(file).unwrap(), fs::read(&wal_file).unwrap());
    for lose in
        [|file| fs::write(file, ""), |file| fs::write(file, "S"), |file| fs::remove_file(file)]
    {
        lose(file).unwrap();
        let tools = [deployment.tool(&["backup", "b.db"]), deployment.tool(&["links"])];
        for command in tools.into_iter().chain([deployment.command(&[])]) {
            assert!(refusal(command).contains("its -wal file is there"));
        }
        assert!(fs::read(&wal_file).unwrap() == wal);
    }
    assert!(!fs::exists(file).unwrap());
    fs::write(file, contents).unwrap();
    assert_eq!(deployment.serve(&[]).started_marches(&red).len(), 1);
}

#[test]
fn a_restored_backup_is_kept_from_the_old_wal_and_its_clients_start_again() {
    let deployment = Deployment::sqlite();
    let server = deployment.serve(&["--paused"]);
    let red = server.token("red");
    server.ask(&red, march("red")).ok();
    success(deployment.tool(&["backup", "b.db"]));
    server.ask(&red, march("red")).ok();
    drop(server);

    fs::copy(deployment.folder.path().join("b.db"), &deployment.database).unwrap();
    assert!(refusal(deployment.command(&[])).contains("belongs to another database"));
    for ending in ["wal", "shm"] {
        fs::remove_file(format!("{}-{ending}", deployment.database)).unwrap();
    }
    let server = deployment.serve(&["--paused"]);
    assert_eq!(server.started_marches(&red).len(), 1);
    for query in ["after=1", "after=1&history=0"] {
        let (_, first) = server.try_follow(&red, query).unwrap();
        assert_eq!(first["closed"]["code"], "world_replaced", "{query}");
    }
}

#[test]
fn losing_the_wal_loses_the_newest_commits_and_not_the_world() {
    let deployment = Deployment::sqlite();
    let server = deployment.serve(&["--paused"]);
    let before = server.get(HOST, "game.hash");
    server.ask(HOST, json!({"do": "game.advance", "by_ms": 5})).ok();
    drop(server);
    fs::remove_file(format!("{}-wal", deployment.database)).unwrap();
    assert_eq!(deployment.serve(&["--paused"]).get(HOST, "game.hash"), before);
}
