//! A game that ships Warfog takes on no licence but permissive ones.

use std::process::Command;

use serde_json::Value;
use spdx::{Expression, Licensee, ParseMode};

const ALLOWED: [&str; 11] = [
    "Apache-2.0",
    "Apache-2.0 WITH LLVM-exception",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "BSL-1.0",
    "CC0-1.0",
    "CDLA-Permissive-2.0",
    "ISC",
    "MIT",
    "Unicode-3.0",
    "Zlib",
];

fn is_allowed(licence: &str) -> bool {
    let allowed = ALLOWED.map(|name| Licensee::parse(name).unwrap());
    // Older crates write `MIT/Apache-2.0`.
    Expression::parse_mode(licence, ParseMode::LAX)
        .is_ok_and(|terms| terms.evaluate(|term| allowed.iter().any(|it| it.satisfies(term))))
}

#[test]
fn every_package_for_every_platform_has_an_allowed_licence() {
    let arguments = ["metadata", "--locked", "--all-features", "--format-version", "1"];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let packages = metadata["packages"].as_array().unwrap();
    assert!(packages.iter().any(|package| package["name"] == "serde"));
    let refused: Vec<_> = (packages.iter())
        .filter(|package| !package["license"].as_str().is_some_and(is_allowed))
        .map(|package| format!("{}: {}", package["name"], package["license"]))
        .collect();
    assert!(refused.is_empty(), "{}", refused.join("\n"));
}

#[test]
fn copyleft_passes_only_where_it_is_a_choice() {
    assert!(is_allowed("MIT OR LGPL-2.1-or-later"));
    assert!(!["GPL-3.0-only", "MIT AND MPL-2.0", "see the file"].into_iter().any(is_allowed));
}
