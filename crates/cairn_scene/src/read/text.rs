//! Encodings, positions in the text, and advice on broken JSON.

use std::borrow::Cow;

use crate::Error;

/// The text of a file, less its byte-order mark.
pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    // JSON starts with an ASCII character, so a zero byte there tells UTF-16 that has no mark.
    match bytes {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, ..] | [_, 0, 0, 0, ..] => Err(not_unicode("")),
        [0xff, 0xfe, rest @ ..] | rest @ [_, 0, ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] | rest @ [0, _, ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => Ok(Cow::Borrowed(text)),
            Err(error) => Err(not_unicode(&String::from_utf8_lossy(
                &rest[..error.valid_up_to()],
            ))),
        },
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Cow<'static, str>, Error> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        let character = character.map_err(|_| not_unicode(&text))?;
        text.push(character);
    }
    match odd_byte {
        [] => Ok(Cow::Owned(text)),
        _ => Err(not_unicode(&text)),
    }
}

fn not_unicode(readable_start: &str) -> Error {
    let mut error = Error::new("this is not UTF-8 or UTF-16 text; save the file as UTF-8");
    error.line_and_column = Some(line_and_column(readable_start, readable_start.len()));
    error
}

/// Where a byte is, as an editor counts: from 1, in characters, with any style of line end.
pub(super) fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let before = &text[..offset];
    let line_ends = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
    let line_start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
    (line_ends + 1, before[line_start..].chars().count() + 1)
}

/// Restates a parser's complaint about `text`, with the likely fix.
pub(super) fn syntax_error(text: &str, error: &serde_json::Error) -> Error {
    if text.trim().is_empty() {
        return Error::new("the file is empty; a scene needs `steps`, `shapes` and `bodies`");
    }
    // The parser counts lines by line feeds and columns in bytes, and names the last byte read.
    let lines_before = text.split_inclusive('\n').take(error.line() - 1);
    let line_start: usize = lines_before.map(str::len).sum();
    let offset = text.floor_char_boundary((line_start + error.column()).saturating_sub(1));

    let complaint = error.to_string();
    let complaint = complaint.split(" at line ").next().unwrap_or_default();
    let cause = if error.is_eof() {
        "the file ends too soon; close each bracket and quote"
    } else {
        advice(&text[..offset], &text[offset..]).unwrap_or(complaint)
    };
    let mut error = Error::new(format!("not valid JSON: {cause}"));
    error.line_and_column = Some(line_and_column(text, offset));
    error
}

/// Recognises what other languages allow and JSON does not.
fn advice(before: &str, after: &str) -> Option<&'static str> {
    let starts = |options: &[&str]| options.iter().any(|option| after.starts_with(option));
    Some(if starts(&["//", "/*", "#"]) {
        "remove the comment"
    } else if starts(&["]", "}"]) && before.trim_end().ends_with(',') {
        "remove the comma before this bracket"
    } else if starts(&["'", "“", "”", "‘"]) {
        "use straight double quotes"
    } else if starts(&["```"]) {
        "remove the Markdown fence"
    } else if starts(&["NaN", "Infinity", "inf"]) {
        "numbers must be finite"
    } else if starts(&["True", "False"]) {
        "write true and false in lower case"
    } else if starts(&["/"]) {
        "write a fraction as a decimal, such as 0.016666668 for 1/60"
    } else if starts(&[".", "+", "−"]) {
        "write numbers like 0.5 or -2"
    } else if starts(&["\u{a0}", "\u{200b}", "\u{feff}"]) {
        "remove the invisible character here"
    } else {
        return None;
    })
}
