//! From a file to a valid scene: bytes to text, text to values, values to fields.

mod dialect;
mod fields;
mod json;
mod text;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::limits::MAX_FILE_BYTES;
use crate::{Error, Scene};

impl Scene {
    /// Reads and validates a scene file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let unreadable = |error: io::Error| Error::new(format!("cannot read the file: {error}"));
        let file = File::open(path).map_err(unreadable)?;
        check_size(file.metadata().map_err(unreadable)?.len())?;
        // A pipe tells no size beforehand.
        let mut capped = file.take(MAX_FILE_BYTES as u64 + 1);
        let mut bytes = Vec::new();
        capped.read_to_end(&mut bytes).map_err(unreadable)?;
        Self::from_json(bytes)
    }

    /// Reads and validates the contents of a scene file, in UTF-8 or UTF-16.
    pub fn from_json(contents: impl AsRef<[u8]>) -> Result<Self, Error> {
        let bytes = contents.as_ref();
        check_size(bytes.len() as u64)?;
        let text = text::decode(bytes)?;
        let root = json::Value::parse(&text)?;
        let valid = |scene: Self| scene.validate().map(|()| scene);
        fields::scene(root).and_then(valid).map_err(|mut error| {
            let found = root.find(&error.path);
            let offset = found.as_ptr().addr() - text.as_ptr().addr();
            error.line_and_column = Some(text::line_and_column(&text, offset));
            error
        })
    }
}

pub(crate) fn check_size(bytes: u64) -> Result<(), Error> {
    if bytes <= MAX_FILE_BYTES as u64 {
        return Ok(());
    }
    let mebibytes = MAX_FILE_BYTES >> 20;
    Err(Error::new(format!(
        "the file is over the size limit of {mebibytes} MiB"
    )))
}
