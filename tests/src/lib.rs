//! What the end-to-end tests share.

pub mod habits;
pub mod hardware;
pub mod seat;

use std::path::{Path, PathBuf};

/// A file or folder of the outside test data, which lies in `../shared` beside the checkout
/// unless `ASTROJELLO_TEST_DATA` names another folder. Panics if it is missing.
pub fn outside_data(name: &str) -> PathBuf {
    let beside_checkout = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared");
    let root = std::env::var_os("ASTROJELLO_TEST_DATA").map_or_else(beside_checkout, PathBuf::from);
    let path = root.join(name);
    assert!(path.exists(), "test data is missing: {}", path.display());
    path
}
