//! The path that a table is written to. Whatever is there stays until a whole table takes its place.

use std::fs::{self, File};
use std::path::{Path, PathBuf, absolute, is_separator};

use super::parts::Parts;
use crate::error::{Error, Result};

/// An error that names a file.
pub fn at(path: &Path, error: impl Into<Error>) -> Error {
    error.into().in_file(&path.to_string_lossy())
}

/// The folder that a file is in.
pub fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

/// The file to replace. A link stays one, and the file that it names is replaced. A folder or a device is refused.
pub fn resolve(path: &Path) -> Result<PathBuf> {
    let names_a_folder =
        path.file_name().is_none() || path.to_string_lossy().ends_with(is_separator);
    if names_a_folder || path.metadata().is_ok_and(|old| !old.is_file()) {
        let error = Error::input("a table can replace only a regular file");
        return Err(at(path, error));
    }
    let linked = path.is_symlink().then(|| fs::canonicalize(path).ok());
    // The process may change its folder during a run.
    absolute(linked.flatten().as_deref().unwrap_or(path)).map_err(|error| at(path, error))
}

/// Lets `write` fill a new file, which then replaces the one at `path`. If it fails, the new file is removed.
pub fn replace(path: &Path, write: impl FnOnce(Parts) -> Result<()>) -> Result<()> {
    let target = resolve(path)?;
    // Unlike the library's own files, this one has the usual permissions.
    let create = |name: &Path| File::create_new(name);
    let new = tempfile::Builder::new()
        .prefix(".outplay-")
        .make_in(folder_of(&target), create);
    let (file, name) = new.map_err(|error| at(path, error))?.into_parts();

    write(Parts::new(file, path))?;
    name.persist(&target)
        .map_err(|failure| at(path, failure.error))?;
    sync_name(&target);
    Ok(())
}

/// Makes a file's new name outlast a power cut, where the system has a way to.
pub fn sync_name(path: &Path) {
    if let Ok(folder) = File::open(folder_of(path)) {
        let _ = folder.sync_all();
    }
}
