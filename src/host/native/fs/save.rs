//! Writing a file whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::host::native::interrupt::Hold;

/// Replaces a file's content, unless that is no longer `original`. Its permissions, owner,
/// ACL and extended attributes stay, and so do the links to it.
pub fn replace(path: &Path, original: &[u8], bytes: &[u8]) -> io::Result<()> {
    overwrite(path, Some(original), bytes)
}

/// Writes a new file. One that exists is an [`ErrorKind::AlreadyExists`], unless `force` is set.
pub fn create(path: &Path, bytes: &[u8], force: bool) -> io::Result<()> {
    if force && path.exists() {
        return overwrite(path, None, bytes);
    }
    let _hold = Hold::new()?;
    draft_beside(path, bytes)?.persist_noclobber(path)?;
    Ok(())
}

fn overwrite(path: &Path, original: Option<&[u8]>, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let metadata = fs::metadata(&path)?;
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    if metadata.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    let _hold = Hold::new()?;
    let draft = draft_beside(&path, bytes)?;
    let can_stand_in = adopt_identity(&draft, &path, &metadata)?;
    // As late as can be, since nothing stops an editor from saving after this.
    if let Some(original) = original
        && !holds(&path, original)?
    {
        return Err(io::Error::other("it was changed while this ran, and is left as it is now"));
    }
    if !can_stand_in {
        drop(draft);
        return write_in_place(&path, bytes);
    }
    draft.persist(path)?;
    Ok(())
}

/// Gives a draft a file's owner and permissions, and says whether it can then take its place.
#[cfg(target_os = "linux")]
fn adopt_identity(draft: &NamedTempFile, path: &Path, metadata: &Metadata) -> io::Result<bool> {
    use std::os::unix::fs::{MetadataExt, fchown};
    // Only root may give a file away.
    if metadata.nlink() > 1 || fchown(draft, Some(metadata.uid()), Some(metadata.gid())).is_err() {
        return Ok(false);
    }
    draft.as_file().set_permissions(metadata.permissions())?;
    // An ACL is one of these, and a draft gets its folder's default ACL.
    Ok(match (extended_attributes(path), extended_attributes(draft.path())) {
        (Ok(old), Ok(new)) => old == new,
        (Err(error), _) | (_, Err(error)) => error == rustix::io::Errno::NOTSUP,
    })
}

/// Other systems keep an ACL where it cannot be compared, so only the file itself is sure to have it.
#[cfg(not(target_os = "linux"))]
fn adopt_identity(_: &NamedTempFile, _: &Path, _: &Metadata) -> io::Result<bool> {
    Ok(false)
}

/// Each name, with its value.
#[cfg(target_os = "linux")]
fn extended_attributes(path: &Path) -> rustix::io::Result<Vec<[Vec<u8>; 2]>> {
    const MAX_BYTES: usize = 64 << 10;
    let mut buffer = vec![0; MAX_BYTES];
    let length = rustix::fs::listxattr(path, &mut buffer[..])?;
    let names = buffer[..length].to_vec();
    let mut attributes = Vec::new();
    for name in names.split(|&byte| byte == 0).filter(|name| !name.is_empty()) {
        let length = rustix::fs::getxattr(path, name, &mut buffer[..])?;
        attributes.push([name.to_vec(), buffer[..length].to_vec()]);
    }
    Ok(attributes)
}

fn holds(path: &Path, expected: &[u8]) -> io::Result<bool> {
    let mut found = Vec::with_capacity(expected.len() + 1);
    File::open(path)?.take(expected.len() as u64 + 1).read_to_end(&mut found)?;
    Ok(found == expected)
}

/// The file grows before anything in it is overwritten, so a full disk leaves it as it was.
fn write_in_place(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let length = file.seek(SeekFrom::End(0))?;
    let (head, tail) = bytes.split_at(bytes.len().min(length as usize));
    if let Err(error) = file.write_all(tail) {
        file.set_len(length)?;
        return Err(error);
    }
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

fn draft_beside(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened as any new file is, so that the umask sets its permissions.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
