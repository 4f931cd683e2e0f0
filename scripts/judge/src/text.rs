//! Text from outside: decoding what editors save, showing it safely, and spotting typos in it.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

pub const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// Whether a file that starts with these bytes is UTF-16 with a byte-order mark.
pub fn is_utf16(start: &[u8]) -> bool {
    matches!(start, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
}

/// Converts UTF-16 to UTF-8 and drops a byte-order mark. Any other bytes pass unchanged.
pub fn to_utf8(mut bytes: Vec<u8>) -> Vec<u8> {
    if is_utf16(&bytes) {
        let unit = if bytes[0] == 0xFF {
            u16::from_le_bytes
        } else {
            u16::from_be_bytes
        };
        let units: Vec<u16> = bytes[2..]
            .chunks_exact(2)
            .map(|pair| unit([pair[0], pair[1]]))
            .collect();
        return String::from_utf16_lossy(&units).into_bytes();
    }
    if bytes.starts_with(UTF8_BOM) {
        bytes.drain(..UTF8_BOM.len());
    }
    bytes
}

/// The text in `bytes`, without a byte-order mark and with `\n` line ends.
pub fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8_lossy(&to_utf8(bytes)).replace("\r\n", "\n")
}

/// Reads a text file through [`decode`].
pub fn read(path: &Path) -> Result<String> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(decode(bytes))
}

/// Makes one line safe to print: control characters, invisible characters and bytes that are
/// not UTF-8 become escapes.
pub fn escape(text: impl AsRef<[u8]>) -> String {
    let mut shown = String::new();
    for chunk in text.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            if character.is_control() || is_invisible(character) {
                shown.extend(character.escape_default());
            } else {
                shown.push(character);
            }
        }
        shown.extend(chunk.invalid().escape_ascii().map(char::from));
    }
    shown
}

/// Characters that look like a space or like nothing, or that reorder the text round them.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{a0}' | '\u{ad}' | '\u{2000}'..='\u{200f}' | '\u{2028}'..='\u{202f}' | '\u{2060}'..='\u{2069}' | '\u{feff}'
    )
}

/// `1 case`, `2 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The error for a `kind` of thing that has no such `name`. It suggests the nearest known name.
pub fn unknown<'a>(
    kind: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> anyhow::Error {
    let typed = name.to_lowercase();
    let likeness = |candidate: &str| strsim::jaro_winkler(&typed, &candidate.to_lowercase());
    let nearest = known
        .into_iter()
        .min_by(|a, b| likeness(b).total_cmp(&likeness(a)));
    let hint = match nearest {
        Some(nearest) => format!("the nearest is `{}`", escape(nearest)),
        None => "there are none".to_owned(),
    };
    anyhow::anyhow!("unknown {kind} `{}`; {hint}", escape(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_windows_encoding_decodes_to_the_same_text() {
        for bytes in [
            &b"\xEF\xBB\xBFa\r\n"[..],
            b"\xFF\xFEa\0\r\0\n\0",
            b"\xFE\xFF\0a\0\r\0\n",
        ] {
            assert_eq!(decode(bytes.to_vec()), "a\n");
        }
    }

    #[test]
    fn escapes_what_a_terminal_would_act_on_or_hide() {
        assert_eq!(
            escape(b"\x1b[2J\t\xff\xc2\xa0\xc3\xa9"),
            r"\u{1b}[2J\t\xff\u{a0}é"
        );
    }

    #[test]
    fn suggests_the_nearest_name() {
        let error = unknown("problem", "CoinGame", ["hiddenmirrors", "coinsgame"]);
        assert_eq!(
            error.to_string(),
            "unknown problem `CoinGame`; the nearest is `coinsgame`"
        );
    }
}
