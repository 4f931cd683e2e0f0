//! Stored cases as a judge would hold them: UTF-8, no byte-order mark, every line ended by `\n`.
//! The user's file is left alone; a program gets a cleaned copy where that differs.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::text;

/// `file` if it is clean, and otherwise `copy`, after writing the cleaned text there.
pub fn cleaned(file: &Path, copy: PathBuf) -> Result<PathBuf> {
    convert_if(file, copy, needs_cleaning, |bytes| {
        let mut clean = Vec::with_capacity(bytes.len() + 1);
        for line in bytes.split_inclusive(|&byte| byte == b'\n') {
            let line = line.strip_suffix(b"\n").unwrap_or(line);
            clean.extend(line.strip_suffix(b"\r").unwrap_or(line));
            clean.push(b'\n');
        }
        clean
    })
}

/// The same, but only UTF-16 is converted. The comparison copes with the rest as it reads.
pub fn as_utf8(file: &Path, copy: PathBuf) -> Result<PathBuf> {
    convert_if(file, copy, is_utf16, |bytes| bytes)
}

fn convert_if(
    file: &Path,
    copy: PathBuf,
    is_needed: fn(File) -> io::Result<bool>,
    convert: fn(Vec<u8>) -> Vec<u8>,
) -> Result<PathBuf> {
    let unreadable = || format!("cannot read {}", file.display());
    if !File::open(file)
        .and_then(is_needed)
        .with_context(unreadable)?
    {
        return Ok(std::path::absolute(file)?);
    }
    let bytes = text::to_utf8(fs::read(file).with_context(unreadable)?);
    replace(&copy, &convert(bytes))?;
    Ok(copy)
}

/// Writes a scratch file anew. Truncating it would make ext4 wait for the disk.
pub fn replace(scratch_file: &Path, contents: &[u8]) -> Result<()> {
    let _ = fs::remove_file(scratch_file);
    fs::write(scratch_file, contents)
        .with_context(|| format!("cannot write {}", scratch_file.display()))
}

fn is_utf16(file: File) -> io::Result<bool> {
    let mut start = Vec::new();
    file.take(2).read_to_end(&mut start)?;
    Ok(text::is_utf16(&start))
}

fn needs_cleaning(file: File) -> io::Result<bool> {
    let mut reader = BufReader::with_capacity(1 << 16, file);
    let start = reader.fill_buf()?;
    if text::is_utf16(start) || start.starts_with(text::UTF8_BOM) {
        return Ok(true);
    }
    let mut last = b'\n';
    while let block @ [.., end] = reader.fill_buf()? {
        if memchr::memchr(b'\r', block).is_some() {
            return Ok(true);
        }
        last = *end;
        let length = block.len();
        reader.consume(length);
    }
    Ok(last != b'\n')
}
