//! Opening and writing by path.

use std::fs;
use std::io::{self, Write};

use harness::files::{self, write_atomically};

#[test]
fn a_folder_is_no_file() {
    let folder = files::open(&std::env::temp_dir()).unwrap_err();
    assert!(matches!(folder.cause, tape::Cause::NotAFile));
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out");
    write_atomically(&path, |file| file.write_all(b"old")).unwrap();
    let failure = write_atomically(&path, |file| {
        file.write_all(&vec![0; 100_000])?;
        Err(io::Error::other("disk full"))
    });
    assert_eq!(failure.unwrap_err().to_string(), "disk full");
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn writing_follows_links_and_keeps_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let [target, link] = ["target", "link"].map(|name| folder.path().join(name));
    fs::write(&target, "old").unwrap();
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&target, &link).unwrap();
    write_atomically(&link, |file| file.write_all(b"new")).unwrap();
    assert_eq!(fs::read(&target).unwrap(), b"new");
    assert_eq!(
        fs::metadata(&target).unwrap().permissions().mode() & 0o777,
        0o640
    );
    assert!(link.is_symlink());
}
