//! Thousands of watching clients in a mature world. docs/server.md has the method and the figures.

mod crowd;
mod mature_world;
mod waits;

use std::{fs, time::Duration};

use rustix::process::{Resource::Nofile, Rlimit, getrlimit, setrlimit};

use self::mature_world::MatureWorld;
use crate::process::Server;

fn proc_file(server: &Server, name: &str) -> String {
    fs::read_to_string(format!("/proc/{}/{name}", server.pid().as_raw_nonzero())).unwrap()
}

fn peak_megabytes(server: &Server) -> u64 {
    let status = proc_file(server, "status");
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    line.split_whitespace().next().unwrap().parse::<u64>().unwrap() * 1024 / 1_000_000
}

/// Of all its threads, and of the world's alone, the kernel's share included.
fn cpu_times(server: &Server) -> [Duration; 2] {
    let tasks = fs::read_dir(format!("/proc/{}/task", server.pid().as_raw_nonzero())).unwrap();
    let mut stats =
        tasks.filter_map(|task| fs::read_to_string(task.ok()?.path().join("stat")).ok());
    let world = stats.find(|stat| stat.contains("(world)")).unwrap();
    [proc_file(server, "stat"), world].map(|stat| {
        // Linux counts in hundredths of a second.
        let times = stat.rsplit_once(')').unwrap().1.split_whitespace().skip(11).take(2);
        Duration::from_millis(times.map(|time| time.parse::<u64>().unwrap() * 10).sum())
    })
}

fn row(what: impl std::fmt::Display, result: impl std::fmt::Display) {
    println!("| {what} | {result} |");
}

fn allow_many_files() {
    let maximum = getrlimit(Nofile).maximum;
    setrlimit(Nofile, Rlimit { current: maximum, maximum }).unwrap();
}

/// Returns the server's peak memory.
fn watch(world: &MatureWorld, flags: &[&str], time: Duration) -> u64 {
    let server = world.serve(flags);
    let (players, figures) = (world.players(), crowd::watch(&server, world, time));
    let peak = peak_megabytes(&server);
    row(
        format!("{players} watching clients, inboxes of {}", world.inbox_size),
        format!("{figures}; {peak} MB"),
    );
    peak
}

fn measure_one_world(players: usize, inbox_size: u32, time: Duration, old_ids: u32) {
    let world = MatureWorld::new(players, inbox_size);
    let (megabytes, stored) = (world.save_bytes / 1_000_000, world.stored_bytes() / 1_000_000);
    row(
        format!("A whole save of {players} players"),
        format!(
            "{} ms, of which {} ms on the world's thread; {megabytes} MB, stored in {stored} MB",
            world.save_time.as_millis(),
            world.snapshot_time.as_millis()
        ),
    );
    // Ticks count as commands, so there are snapshots while the clients watch.
    let watching_peak = watch(&world, &["--snapshot-every", "100"], time);
    let housekeeping_peak = waits::during_housekeeping(&world, old_ids);
    row(
        format!("Peak memory, {players} players"),
        format!("{} MB", watching_peak.max(housekeeping_peak)),
    );
    waits::beside_dear_requests(&world);
}

/// `PLAYERS=3000` runs only the part with so many.
#[test]
#[ignore = "a benchmark"]
fn benchmark_live_world() {
    allow_many_files();
    let is_wanted =
        |players: usize| std::env::var("PLAYERS").ok().is_none_or(|it| it == players.to_string());
    println!("\n| Workload | Result |\n|---|---|");
    if is_wanted(1000) {
        measure_one_world(1000, 1000, Duration::from_secs(10), 30_000);
    }
    // Filling ten million places in inboxes would take longer than all the rest.
    for (players, inbox_size, seconds) in [(3000, 1000, 60), (10_000, 100, 20)] {
        if is_wanted(players) {
            watch(&MatureWorld::new(players, inbox_size), &[], Duration::from_secs(seconds));
        }
    }
}
