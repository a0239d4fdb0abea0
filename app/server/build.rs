//! `include_dir!` cannot tell Cargo that a file has been added to the browser client.

fn main() {
    println!("cargo::rerun-if-changed=web/public");
}
