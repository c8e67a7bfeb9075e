//! Finding the cases.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use machine::{Cause, Error};
use walkdir::{DirEntry, WalkDir};

/// Folders that tools fill.
const SKIPPED: [&str; 2] = ["target", "node_modules"];

/// Each `.script` file in or under the paths, once, in the order of their names. A folder that
/// cannot be read is among them, so that it fails as a case and is not passed over.
pub fn find(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
    let mut found = Vec::new();
    for path in paths {
        let unusable = |cause: Cause| Error::unusable(path.display(), cause);
        let kind = fs::metadata(path).map_err(|cause| unusable(cause.into()))?;
        if !kind.is_dir() && !is_script(path) {
            let cause = "this is no .script file, nor a folder of them";
            return Err(unusable(Cause::Malformed(cause.into())));
        }
        let entries = WalkDir::new(path).follow_links(true).into_iter();
        let entries = entries.filter_entry(is_searched);
        found.extend(entries.filter_map(|entry| case_of(&entry)));
    }
    found.sort();
    let mut seen = HashSet::new();
    // Only the folder is resolved: a link to a script finds its files beside the link.
    found.retain(|path| {
        let folder = fs::canonicalize(Path::new(".").join(path).parent().unwrap_or(path));
        let place = folder.ok().zip(path.file_name());
        seen.insert(place.map_or_else(|| path.clone(), |(folder, name)| folder.join(name)))
    });
    Ok(found)
}

fn is_script(path: &Path) -> bool {
    let extension = path.extension();
    extension.is_some_and(|it| it.eq_ignore_ascii_case("script"))
}

fn is_searched(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !is_skipped(entry.path())
}

fn is_skipped(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with('.') || SKIPPED.contains(&&*name)
}

fn case_of(entry: &walkdir::Result<DirEntry>) -> Option<PathBuf> {
    let (path, is_case) = match entry {
        Ok(entry) => {
            let path = entry.path();
            (path, !entry.file_type().is_dir() && is_script(path))
        }
        Err(error) if error.loop_ancestor().is_some() => return None,
        Err(error) => {
            let path = error.path()?;
            let may_matter = is_script(path) || path.is_dir();
            (
                path,
                may_matter && (error.depth() == 0 || !is_skipped(path)),
            )
        }
    };
    is_case.then(|| path.strip_prefix(".").unwrap_or(path).to_owned())
}
