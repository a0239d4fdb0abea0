//! What needs PostgreSQL.

use crate::{process::Site, worlds};

#[test]
#[ignore = "needs PostgreSQL"]
fn the_host_creates_lists_exports_and_deletes_worlds() {
    worlds::create_export_and_delete(&Site::postgres());
}
