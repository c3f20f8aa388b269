//! Reading a user's text file, however it was saved.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::Error;
use crate::error::message;
use crate::wording::bytes;

/// Reads `path` (`-` is standard input), refusing more than `limit` bytes.
///
/// The text comes back as `tidy` leaves it. Not part of the stable API.
pub fn read_text(path: &Path, limit: u64) -> Result<String, Error> {
    let unreadable = |cause: io::Error| Error::reading(path, &cause);
    let too_large = || {
        let (name, limit) = (name(path), bytes(limit));
        Error::limit(message!(
            "{name} is larger than {limit}; raise ",
            --memory,
            " or split it"
        ))
    };
    let mut raw = Vec::new();
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin().lock())
    } else {
        let file = File::open(path).map_err(unreadable)?;
        match file.metadata().map_err(unreadable)?.len() {
            length if length > limit => return Err(too_large()),
            length => raw.reserve(length as usize),
        }
        Box::new(file)
    };
    let mut source = source.take(limit.saturating_add(1));
    source.read_to_end(&mut raw).map_err(unreadable)?;
    if raw.len() as u64 > limit {
        return Err(too_large());
    }
    decode(raw).map_err(|error| error.at(name(path)))
}

/// What to call `path` in a message.
pub(crate) fn name(path: &Path) -> String {
    match path.to_str() {
        Some("-") => "standard input".to_owned(),
        _ => path.display().to_string(),
    }
}

/// The encoding is told from this many bytes, from the first that is not ASCII.
const SAMPLE: usize = 1 << 20;

/// Decodes text in any encoding that a browser would recognise.
fn decode(raw: Vec<u8>) -> Result<String, Error> {
    let end = raw.len().min(Encoding::ascii_valid_up_to(&raw) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&raw[..end], end == raw.len());
    let encoding = detector.guess(None, Utf8Detection::Allow);
    let text = encoding.decode(&raw).0.into_owned();
    drop(raw);
    tidy(text)
}

/// Byte-order marks and a DOS end-of-file byte are dropped, and every line ends in `\n` alone.
pub(crate) fn tidy(mut text: String) -> Result<String, Error> {
    if text.contains('\0') {
        return Err(Error::input(
            "this is not a text file; save it as plain text or CSV",
        ));
    }
    if text.contains('\u{feff}') || text.contains('\u{1a}') {
        text.retain(|c| !matches!(c, '\u{feff}' | '\u{1a}'));
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    let marked = if text.contains('#') { &text[..] } else { "" };
    match (1..)
        .zip(marked.lines())
        .find_map(|(number, line)| Some((number, spreadsheet_error(line)?)))
    {
        Some((number, error)) => Err(Error::input(format_args!(
            "line {number}: {error} is a spreadsheet's error; mend that cell and save it again"
        ))),
        None => Ok(text),
    }
}

/// A cell that a spreadsheet could not work out. It would otherwise pass for a comment.
fn spreadsheet_error(line: &str) -> Option<&'static str> {
    let errors = [
        "#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!",
    ];
    let rest = &line[line.find('#')?..];
    errors.into_iter().find(|error| rest.starts_with(error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let marked = || "\u{feff}café\r\n1\r\n".encode_utf16();
        for raw in [
            b"\xef\xbb\xbfcaf\xc3\xa9\n1\n".to_vec(),
            b"caf\xe9\r1\r\x1a".to_vec(),
            marked().flat_map(u16::to_le_bytes).collect(),
            marked().flat_map(u16::to_be_bytes).collect(),
        ] {
            assert_eq!(decode(raw).unwrap(), "café\n1\n");
        }
    }

    #[test]
    fn a_spreadsheet_error_is_no_comment() {
        let error = decode(b"# was #N/A\n1,2\n#DIV/0!,2".to_vec()).unwrap_err();
        assert!(error.to_string().starts_with("line 3: #DIV/0!"));
    }

    #[test]
    fn refuses_a_binary_file() {
        assert!(decode(b"PK\x03\x04\0\0".to_vec()).is_err());
    }
}
