//! Writes a file completely or not at all.
//!
//! The contents grow in a file that has no name, so nothing is left behind however the process
//! ends. Only when they are whole do they get a name, first a hidden one and then the real one.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

/// Lets `write` fill a temporary file, which then takes the place of `path`. If anything fails,
/// `path` is left as it was. A symbolic link is followed.
///
/// A device, a pipe or an open descriptor, such as `/dev/stdout`, is sent the finished contents,
/// after whatever it has had already. It is no error if its reader has gone.
pub fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<()> {
    if path == Path::new("/dev/stdout") {
        return send(io::stdout(), write);
    }
    let (path, existing) = (destination(path)?, fs::metadata(path).ok());
    match descriptor(&path) {
        Some(1) => send(io::stdout(), write),
        Some(2) => send(io::stderr(), write),
        None if existing.as_ref().is_none_or(fs::Metadata::is_file) => {
            replace(&path, existing.map(|found| found.permissions()), write)
        }
        _ => send(File::options().append(true).open(path)?, write),
    }
}

/// The place that [`write_atomically`] writes to for this path: absolute, and with links followed,
/// even to a file that does not exist yet. Its folder must exist.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Some((folder, name)) = path.parent().zip(path.file_name()) else {
            return Ok(path);
        };
        let folder = fs::canonicalize(folder)?;
        path = folder.join(name);
        match fs::read_link(&path) {
            Ok(target) if descriptor(&path).is_none() => path = folder.join(target),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}

/// Which of this process's open files a destination stands for, if any.
fn descriptor(path: &Path) -> Option<u32> {
    let number = path.file_name()?.to_str()?.parse().ok()?;
    (path.parent()? == fs::canonicalize("/dev/fd").ok()?).then_some(number)
}

fn send(
    mut stream: impl Write,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<()> {
    let mut contents = fill(tempfile::tempfile()?, write)?;
    match io::copy(&mut contents, &mut stream).and_then(|_| stream.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

fn replace(
    path: &Path,
    permissions: Option<fs::Permissions>,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<()> {
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        let kind = ErrorKind::PermissionDenied;
        return Err(io::Error::new(kind, "the file is read-only"));
    }
    let folder = path.parent().unwrap_or(path);
    let contents = fill(tempfile::tempfile_in(folder)?, write)?;
    contents.sync_all()?;
    without_interruption(|| {
        let hidden = tempfile::Builder::new()
            .prefix(".astrojello-")
            .make_in(folder, |name| give_name(&contents, name))?;
        if let Some(permissions) = permissions {
            fs::set_permissions(hidden.path(), permissions)?;
        }
        hidden.persist(path).map_err(|failure| failure.error)
    })
}

/// The file, filled and rewound.
fn fill(
    file: File,
    write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
) -> io::Result<File> {
    let mut writer = BufWriter::new(file);
    write(&mut writer)?;
    writer.rewind()?;
    writer.into_inner().map_err(io::IntoInnerError::into_error)
}

/// Most of Linux's file systems can name a nameless file. Elsewhere it is copied.
fn give_name(mut contents: &File, name: &Path) -> io::Result<()> {
    #[cfg(target_os = "linux")]
    {
        use nix::fcntl::{AT_FDCWD, AtFlags};
        use std::os::fd::AsRawFd;
        let source = format!("/proc/self/fd/{}", contents.as_raw_fd());
        let follow = AtFlags::AT_SYMLINK_FOLLOW;
        if nix::unistd::linkat(AT_FDCWD, source.as_str(), AT_FDCWD, name, follow).is_ok() {
            return Ok(());
        }
    }
    let mut copy = File::create_new(name)?;
    let copied = io::copy(&mut contents, &mut copy).and_then(|_| copy.sync_all());
    drop(copy);
    copied.or_else(|error| fs::remove_file(name).and(Err(error)))
}

/// Makes Ctrl-C and its like wait, as far as this thread is concerned, until `work` is done.
#[cfg(unix)]
fn without_interruption(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    use nix::sys::signal::{SigSet, SigmaskHow, Signal};
    let endings = SigSet::from_iter([Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP]);
    let before = endings.thread_swap_mask(SigmaskHow::SIG_BLOCK)?;
    let outcome = work();
    before.thread_set_mask()?;
    outcome
}

#[cfg(not(unix))]
fn without_interruption(work: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    work()
}
