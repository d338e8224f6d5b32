//! A file that appears under its name whole, or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

pub struct AtomicFile {
    file: File,
    /// `None` while the file has no name, so that even a killed process leaves nothing behind.
    temporary: Option<TempPath>,
    path: PathBuf,
    replace: bool,
}

impl AtomicFile {
    pub fn create(path: &Path, secret: bool, replace: bool) -> io::Result<Self> {
        check_target(path, replace)?;
        let mode = if secret { 0o600 } else { 0o666 };
        let (file, temporary) = match unnamed::create(folder(path), mode) {
            Some(file) => (file, None),
            None => create_named(folder(path), mode).map(|(file, name)| (file, Some(name)))?,
        };
        #[cfg(unix)]
        if secret {
            // The umask may have taken the owner's own rights.
            file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(mode))?;
        }
        Ok(Self { file, temporary, path: path.into(), replace })
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn commit(self) -> io::Result<()> {
        self.file.sync_all()?;
        let temporary = match self.temporary {
            Some(name) => name,
            None => builder().make_in(folder(&self.path), |name| unnamed::link(&self.file, name))?.into_temp_path(),
        };
        let renamed =
            if self.replace { temporary.persist(&self.path) } else { temporary.persist_noclobber(&self.path) };
        renamed.map_err(
            |failed| if failed.error.kind() == io::ErrorKind::AlreadyExists { exists() } else { failed.error },
        )?;
        // This makes the name last through a power cut. Not every system can do it, and the file is in place anyway.
        let _ = File::open(folder(&self.path)).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Like [`commit`](Self::commit), for a file that is worthless unless a later step succeeds too.
    pub fn commit_provisionally(self) -> io::Result<Provisional> {
        let path = self.path.clone();
        // A directory may have taken the name meanwhile, and must not be moved.
        check_target(&path, self.replace)?;
        let replaced = (self.replace && path.symlink_metadata().is_ok()).then(|| set_aside(&path)).transpose()?;
        match self.commit() {
            Ok(()) => Ok(Provisional { path, replaced }),
            Err(error) => replaced.map_or(Ok(()), |replaced| put_back(replaced, &path)).and(Err(error)),
        }
    }
}

/// A file that is in place, but can still be taken back. Dropping this keeps the file.
pub struct Provisional {
    path: PathBuf,
    /// The file that had the name before.
    replaced: Option<TempPath>,
}

impl Provisional {
    /// Leaves the name as it was before the commit.
    pub fn undo(self) -> io::Result<()> {
        match self.replaced {
            Some(replaced) => put_back(replaced, &self.path),
            None => fs::remove_file(self.path),
        }
    }
}

/// Gives a file a temporary name. It keeps its own too, unless the file system has no hard links.
fn set_aside(path: &Path) -> io::Result<TempPath> {
    let name_it = |name: &Path| match fs::hard_link(path, name) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => fs::rename(path, name),
        linked => linked,
    };
    Ok(builder().make_in(folder(path), name_it)?.into_temp_path())
}

/// Undoes [`set_aside`]. If both names are still one file's, the rename does nothing, and the drop removes the spare.
fn put_back(mut aside: TempPath, path: &Path) -> io::Result<()> {
    fs::rename(&aside, path).map_err(|error| {
        aside.disable_cleanup(true);
        let name = aside.file_name().unwrap_or_default().display();
        io::Error::new(error.kind(), format!("{error}; the file that had this name is beside it, as {name}"))
    })
}

fn exists() -> io::Error {
    io::Error::new(io::ErrorKind::AlreadyExists, "it exists; use --force to replace it")
}

/// Fails before any work is done. The rename checks again that the name is free.
fn check_target(path: &Path, replace: bool) -> io::Result<()> {
    if path.file_name().is_none_or(|name| !path.as_os_str().as_encoded_bytes().ends_with(name.as_encoded_bytes())) {
        return Err(io::Error::other("it can only name a directory; give the name of a file"));
    }
    if path.symlink_metadata().is_err() {
        return Ok(());
    }
    // `/dev/stdout` is a link, which may lead to a regular file.
    if fs::metadata(path).is_ok_and(|target| !target.is_file()) || folder(path) == Path::new("/dev") {
        return Err(io::Error::other("it is a directory, a device or a pipe, which even --force does not replace"));
    }
    if replace { Ok(()) } else { Err(exists()) }
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn builder() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(".curvet-");
    builder
}

#[cfg_attr(not(unix), allow(unused_variables))]
fn create_named(folder: &Path, mode: u32) -> io::Result<(File, TempPath)> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
    Ok(builder().make_in(folder, |name| options.open(name))?.into_parts())
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    use super::*;

    /// `None` if the file system cannot, or if `/proc` is not there to name the file later.
    pub fn create(folder: &Path, mode: u32) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from_raw_mode(mode)).ok()?.into();
        handle(&file).exists().then_some(file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(CWD, handle(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use super::*;

    pub fn create(_folder: &Path, _mode: u32) -> Option<File> {
        None
    }

    pub fn link(_file: &File, _name: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    fn with_temporary_name(path: &Path) -> AtomicFile {
        let (mut file, name) = create_named(folder(path), 0o600).unwrap();
        file.write_all(b"new").unwrap();
        AtomicFile { file, temporary: Some(name), path: path.into(), replace: false }
    }

    #[test]
    fn a_named_temporary_file_is_renamed_or_removed() {
        let folder = tempfile::tempdir().unwrap();
        drop(with_temporary_name(&folder.path().join("dropped")));
        with_temporary_name(&folder.path().join("kept")).commit().unwrap();
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        assert_eq!(fs::read(folder.path().join("kept")).unwrap(), b"new");
    }

    #[test]
    fn a_provisional_commit_that_fails_leaves_the_old_file_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sealed");
        fs::write(&path, "old").unwrap();
        let file = AtomicFile { replace: true, ..with_temporary_name(&path) };
        fs::remove_file(file.temporary.as_ref().unwrap()).unwrap();
        assert!(file.commit_provisionally().is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }

    #[test]
    fn a_name_that_is_taken_meanwhile_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("key");
        let file = AtomicFile::create(&path, true, false).unwrap();
        fs::write(&path, "theirs").unwrap();
        assert!(file.commit().unwrap_err().to_string().contains("--force"));
        assert_eq!(fs::read(&path).unwrap(), b"theirs");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
