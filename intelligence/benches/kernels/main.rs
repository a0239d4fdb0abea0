//! Intelligence's workloads, each checked against a plain implementation before it is timed.

mod blocked;
mod catch_up;
mod crowd;
mod fog;
mod hex;
mod rts;
mod threads;

fn main() {
    let mut criterion = criterion::Criterion::default().configure_from_args();
    for bench in [
        fog::bench,
        blocked::bench,
        hex::bench,
        catch_up::bench,
        crowd::bench,
        rts::bench,
        threads::bench,
    ] {
        bench(&mut criterion);
    }
    criterion.final_summary();
    println!("fog memory after 200 marches: {} bytes", fog::bytes_after_marches());
}
