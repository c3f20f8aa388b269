//! Writing a file so that it is either whole or as it was.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::Error;

/// How the name of a file starts while it is being written.
pub(crate) const DRAFT_PREFIX: &str = ".nimlock-";

/// A longer chain of symbolic links is taken for a circle, as the system takes it.
const MOST_LINKS: usize = 40;

/// A place that was found writable. Nothing is there until [`AtomicFile::write`] succeeds.
#[derive(Clone, Debug)]
pub(crate) struct AtomicFile {
    /// As the user named it.
    path: PathBuf,
    /// With links followed, so that a link stays a link.
    target: PathBuf,
}

/// Where `path` leads, whether or not a file is there yet. An open descriptor, such as `/dev/fd/3`,
/// stands for itself and not for the file behind it.
fn followed(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(next) if !is_descriptor(&path) => path = folder_of(&path).join(next),
            _ => break,
        }
    }
    path
}

fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|name| !name.as_os_str().is_empty());
    parent.unwrap_or(Path::new("."))
}

fn is_descriptor(path: &Path) -> bool {
    let folder = fs::canonicalize(folder_of(path)).unwrap_or_default();
    folder.ends_with("fd") && (folder.starts_with("/proc") || folder.starts_with("/dev"))
}

/// A file that is being written. Where the system allows, it has no name until it is whole, so that
/// even a kill leaves nothing behind.
struct Draft {
    file: File,
    name: Option<TempPath>,
}

impl Draft {
    fn new(folder: &Path) -> io::Result<Self> {
        #[cfg(target_os = "linux")]
        if Path::new("/proc/self/fd").is_dir() {
            use rustix::fs::{OFlags, open};
            let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
            if let Ok(file) = open(folder, flags, 0o666.into()).map(File::from) {
                return Ok(Self { file, name: None });
            }
        }
        let (file, name) = Self::named(folder, |path| File::create_new(path))?;
        let name = Some(name);
        Ok(Self { file, name })
    }

    fn named<T>(
        folder: &Path,
        make: impl FnMut(&Path) -> io::Result<T>,
    ) -> io::Result<(T, TempPath)> {
        let made = tempfile::Builder::new()
            .prefix(DRAFT_PREFIX)
            .make_in(folder, make);
        Ok(made?.into_parts())
    }

    fn replace(self, target: &Path) -> io::Result<()> {
        self.file.sync_all()?;
        let folder = folder_of(target);
        #[cfg(target_os = "linux")]
        let name = self
            .name
            .map(Ok)
            .or_else(|| {
                use rustix::fs::{AtFlags, CWD, linkat};
                let open = format!(
                    "/proc/self/fd/{}",
                    std::os::fd::AsRawFd::as_raw_fd(&self.file)
                );
                let link =
                    |path: &Path| Ok(linkat(CWD, &open, CWD, path, AtFlags::SYMLINK_FOLLOW)?);
                Some(Self::named(folder, link).map(|((), name)| name))
            })
            .transpose()?;
        #[cfg(not(target_os = "linux"))]
        let name = self.name;
        drop(self.file);
        name.map_or(Ok(()), |name| name.persist(target))?;
        // The rename outlasts a power cut once the folder is synced. Not every system can do that.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

impl AtomicFile {
    /// Checks now that `path` can be written, so that long work is not done in vain.
    pub(crate) fn claim(path: &Path) -> Result<Self, Error> {
        let file = Self {
            path: path.to_owned(),
            target: followed(path),
        };
        file.probe().map_err(|cause| Error::writing(path, &cause))?;
        Ok(file)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether writing it would replace the file that `other` leads to.
    pub(crate) fn replaces(&self, other: &Path) -> bool {
        let place = |path: &Path| {
            let folder = fs::canonicalize(folder_of(path)).ok();
            (folder, path.file_name().map(ToOwned::to_owned))
        };
        !self.is_stream() && place(&self.target) == place(&followed(other))
    }

    /// Writes beside the file and renames over it. On any error the old file is untouched.
    pub(crate) fn write(
        &self,
        contents: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        let fill = |file: &mut dyn Write| {
            let mut out = BufWriter::with_capacity(1 << 16, file);
            contents(&mut out)?;
            out.flush()
        };
        let descriptor = self
            .target
            .file_name()
            .filter(|_| is_descriptor(&self.target));
        let written = match descriptor.and_then(|name| name.to_str()) {
            // Opened anew, these would keep a place of their own in the file, and be written over.
            Some("1") => fill(&mut io::stdout()),
            Some("2") => fill(&mut io::stderr()),
            _ if self.is_stream() => {
                let stream = OpenOptions::new().append(true).open(&self.target);
                stream.and_then(|mut stream| fill(&mut stream))
            }
            _ => self.draft().and_then(|mut draft| {
                fill(&mut draft.file)?;
                draft.replace(&self.target)
            }),
        };
        written.map_err(|cause| Error::writing(&self.path, &cause))
    }

    fn probe(&self) -> io::Result<()> {
        let ends_as_folder = self
            .path
            .to_string_lossy()
            .ends_with(std::path::is_separator);
        if self.target.is_dir() || ends_as_folder || self.target.file_name().is_none() {
            return Err(io::Error::other("that names a folder"));
        }
        if self.is_stream() {
            return Ok(());
        }
        match fs::metadata(&self.target) {
            Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
            Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(cause),
            _ => self.draft().map(drop),
        }
    }

    /// A device, a pipe or an open descriptor, which a rename would destroy.
    pub(crate) fn is_stream(&self) -> bool {
        let is_special = |old: fs::Metadata| !old.is_dir() && !old.is_file();
        is_descriptor(&self.target) || fs::metadata(&self.target).is_ok_and(is_special)
    }

    pub(crate) fn folder(&self) -> &Path {
        folder_of(&self.target)
    }

    /// An empty file beside the target, with the permissions that the target should have.
    fn draft(&self) -> io::Result<Draft> {
        let draft = Draft::new(self.folder())?;
        if let Ok(old) = fs::metadata(&self.target) {
            draft.file.set_permissions(old.permissions())?;
        }
        Ok(draft)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("list.txt");
        fs::write(&path, "old").unwrap();
        let file = AtomicFile::claim(&path).unwrap();
        let failed = file.write(|out| {
            out.write_all(&[b'x'; 1 << 17])?;
            Err(io::Error::other("disk full"))
        });
        assert!(failed.unwrap_err().to_string().contains("disk full"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        file.write(|out| out.write_all(b"new")).unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    }

    #[test]
    fn refuses_what_it_could_not_write_later() {
        let folder = tempfile::tempdir().unwrap();
        for name in [".", "missing/list.txt", "new/", &"x".repeat(300)] {
            assert!(
                AtomicFile::claim(&folder.path().join(name)).is_err(),
                "{name}"
            );
        }
    }

    #[cfg(unix)]
    #[test]
    fn writes_through_a_link() {
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        fs::write(&real, "old").unwrap();
        std::os::unix::fs::symlink(&real, &link).unwrap();
        let file = AtomicFile::claim(&link).unwrap();
        assert!(file.replaces(AtomicFile::claim(&real).unwrap().path()));
        file.write(|out| out.write_all(b"new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(&real).unwrap(), "new");
    }

    #[cfg(unix)]
    #[test]
    fn a_link_to_nothing_gets_its_file_and_a_circle_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let place = |name| folder.path().join(name);
        for (to, link) in [("second", "first"), ("real", "second"), ("own", "own")] {
            std::os::unix::fs::symlink(to, place(link)).unwrap();
        }
        let file = AtomicFile::claim(&place("first")).unwrap();
        file.write(|out| out.write_all(b"new")).unwrap();
        assert!(place("first").is_symlink() && place("second").is_symlink());
        assert_eq!(fs::read_to_string(place("real")).unwrap(), "new");
        assert!(AtomicFile::claim(&place("own")).is_err());
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_draft_has_no_name_for_a_kill_to_leave() {
        let folder = tempfile::tempdir().unwrap();
        let file = AtomicFile::claim(&folder.path().join("list.txt")).unwrap();
        let written = file.write(|out| {
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
            out.write_all(b"new")
        });
        assert_eq!(written, Ok(()));
    }
}
