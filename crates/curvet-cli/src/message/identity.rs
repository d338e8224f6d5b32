//! Which names lead to one file or stream. Nothing here opens a file, since opening a named pipe waits for a writer.

use std::path::Path;

use crate::failure::{Failure, Outcome};
use crate::{input, shown};

/// Refuses to give one stream two jobs, under any names: the first reader would leave nothing for the second.
///
/// A regular file may serve twice, as when a public key is its own message, unless it is only ever named by descriptor.
pub fn check_distinct_streams(paths: &[&Path]) -> Outcome {
    input::check_distinct(paths)?;
    for (place, first) in paths.iter().enumerate() {
        if let Some(second) = paths[place + 1..].iter().find(|second| system::are_one_stream(first, second)) {
            let [first, second] = [first, second].map(|path| match input::is_standard(path) {
                true => "standard input".into(),
                false => shown::name(path.as_os_str()),
            });
            let cause = "they are one stream, which can be read only once; name a file for one of them";
            return Err(Failure::about(format_args!("{first} and {second}"), cause));
        }
    }
    Ok(())
}

pub use system::{is_fed, is_standard_output, is_stored};

#[cfg(unix)]
mod system {
    use std::fs::{self, Metadata};
    use std::io;
    use std::os::unix::fs::{FileTypeExt, MetadataExt};
    use std::path::{self, Path, PathBuf};

    use crate::{input, output};

    /// As many links as Linux follows.
    const MAX_LINKS: usize = 40;

    fn metadata(path: &Path) -> io::Result<Metadata> {
        if input::is_standard(path) { output::unbuffered(io::stdin())?.metadata() } else { fs::metadata(path) }
    }

    fn are_one_file(first: &Metadata, second: &Metadata) -> bool {
        (first.dev(), first.ino()) == (second.dev(), second.ino())
    }

    /// Whether the path is `-`, or leads into `/dev/fd`, as `/dev/stdin` and `/proc/self/fd/0` do.
    fn names_descriptor(path: &Path) -> bool {
        let descriptors = fs::canonicalize("/dev/fd").ok();
        let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
        let names = std::iter::successors(path::absolute(path).ok(), follow).take(MAX_LINKS);
        let mut folders = names.filter_map(|name| name.parent()?.canonicalize().ok());
        input::is_standard(path) || folders.any(|folder| Some(folder) == descriptors)
    }

    pub fn are_one_stream(first: &Path, second: &Path) -> bool {
        let (Ok(file), Ok(other)) = (metadata(first), metadata(second)) else { return false };
        let opens_afresh =
            (is_stored(&file) || file.is_dir()) && !(names_descriptor(first) && names_descriptor(second));
        are_one_file(&file, &other) && !opens_afresh
    }

    /// Whether another program supplies the content: through standard input, another descriptor or a named pipe.
    pub fn is_fed(path: &Path) -> bool {
        names_descriptor(path) || metadata(path).is_ok_and(|file| file.file_type().is_fifo())
    }

    /// Whether it is a regular file or a disk, which can be read again.
    pub fn is_stored(file: &Metadata) -> bool {
        file.is_file() || file.file_type().is_block_device()
    }

    /// Whether replacing this name would unlink the file that standard output writes to.
    pub fn is_standard_output(path: &Path) -> bool {
        let output = output::unbuffered(io::stdout()).and_then(|file| file.metadata());
        matches!((fs::symlink_metadata(path), output), (Ok(file), Ok(output)) if are_one_file(&file, &output))
    }
}

/// Here `-` is the only name that is known for a standard stream.
#[cfg(not(unix))]
mod system {
    use std::fs::Metadata;
    use std::path::Path;

    pub fn are_one_stream(_first: &Path, _second: &Path) -> bool {
        false
    }

    pub fn is_fed(path: &Path) -> bool {
        crate::input::is_standard(path)
    }

    pub fn is_stored(file: &Metadata) -> bool {
        file.is_file()
    }

    pub fn is_standard_output(_path: &Path) -> bool {
        false
    }
}
