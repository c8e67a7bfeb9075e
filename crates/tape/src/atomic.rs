//! Writes a file completely or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

/// Lets `write` fill a temporary file, which then takes the place of `path`. If anything fails,
/// `path` is left as it was. A symbolic link is followed; a device or pipe, such as `/dev/stdout`,
/// is sent the finished contents.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|found| !found.is_file()) {
        let mut device = File::options().write(true).open(path)?;
        let mut contents = fill(tempfile::tempfile()?, write)?;
        contents.rewind()?;
        return io::copy(&mut contents, &mut device).map(drop);
    }
    let permissions = existing.map(|found| found.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        let kind = io::ErrorKind::PermissionDenied;
        return Err(io::Error::new(kind, "the file is read-only"));
    }

    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    // Created like any other file, since a temporary file's usual permissions are private.
    let (file, temporary) = tempfile::Builder::new()
        .prefix(".astrojello-")
        .make_in(folder, |name| File::create_new(name))?
        .into_parts();
    let file = fill(file, write)?;
    if let Some(permissions) = permissions {
        file.set_permissions(permissions)?;
    }
    file.sync_all()?;
    drop(file);
    temporary.persist(&path).map_err(|failure| failure.error)
}

fn fill(
    file: File,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<File> {
    let mut writer = BufWriter::new(file);
    write(&mut writer)?;
    writer.flush()?;
    writer.into_inner().map_err(io::IntoInnerError::into_error)
}
