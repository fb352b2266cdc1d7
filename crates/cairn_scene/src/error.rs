//! A refusal, with the place in the scene that caused it.

use std::fmt;

/// Why a scene cannot be read, written or run. It displays as the place, then the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub(crate) path: Vec<Segment>,
    pub(crate) line_and_column: Option<(usize, usize)>,
    message: String,
}

/// One step from a JSON value to a value inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Segment {
    Field(String),
    Index(usize),
}

impl Error {
    /// An error with no place yet.
    pub fn new(message: impl fmt::Display) -> Self {
        Self {
            path: Vec::new(),
            line_and_column: None,
            message: message.to_string(),
        }
    }

    pub(crate) fn in_field(mut self, name: &str) -> Self {
        self.path.insert(0, Segment::Field(name.to_owned()));
        self
    }

    pub(crate) fn in_index(mut self, index: usize) -> Self {
        self.path.insert(0, Segment::Index(index));
        self
    }

    /// The value at fault, such as `bodies[3].position`. Empty if it is the file as a whole.
    pub fn place(&self) -> String {
        let mut place = String::new();
        for segment in &self.path {
            let dot = if place.is_empty() { "" } else { "." };
            place += &match segment {
                Segment::Field(name) => format!("{dot}{}", excerpt(name)),
                Segment::Index(index) => format!("[{index}]"),
            };
        }
        place
    }

    /// Where the fault is in the file's text, if it came from one. Both count from 1.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.line_and_column
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.line_and_column {
            write!(f, "line {line}, column {column}: ")?;
        }
        if !self.path.is_empty() {
            write!(f, "{}: ", self.place())?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Converts each item of the scene's list of this name, such as `"shapes"`, for an engine.
/// A refusal gets its item's place, such as `shapes[2]`.
pub fn convert_all<T, U>(
    list: &str,
    items: &[T],
    mut convert: impl FnMut(&T) -> Result<U, Error>,
) -> Result<Vec<U>, Error> {
    let placed = |(index, item)| convert(item).map_err(|e| e.in_index(index).in_field(list));
    items.iter().enumerate().map(placed).collect()
}

/// Text from a file, made fit for a message: short, and with what is invisible spelt out.
pub(crate) fn excerpt(text: &str) -> String {
    const MOST_CHARACTERS: usize = 40;
    let mut shown = String::new();
    for (count, character) in text.chars().enumerate() {
        match character {
            _ if count == MOST_CHARACTERS => return shown + "...",
            '"' | '\'' | '\\' => shown.push(character),
            _ => shown.extend(character.escape_debug()),
        }
    }
    shown
}
