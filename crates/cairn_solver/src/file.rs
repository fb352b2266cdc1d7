//! The bytes around a saved value, which tell a whole file of a known version from any other.
//!
//! A file is 8 bytes that name its kind, a version of 4, a length of 8 and a CRC-32 of 4, each
//! little-endian, and then that many bytes in the postcard format.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Error;

const HEADER: usize = 24;

/// Why bytes could not be read.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// They do not begin as such a file does.
    #[error("this is not a {0}")]
    WrongKind(&'static str),
    /// A later release wrote them.
    #[error("the file is of version {version}, but this release of Cairn reads up to {newest}")]
    #[non_exhaustive]
    Newer {
        /// The file's.
        version: u32,
        /// The newest that can be read.
        newest: u32,
    },
    /// Their end is missing.
    #[error("the file is cut short: it has {present} bytes, and needs {needed}")]
    #[non_exhaustive]
    Truncated {
        /// How many there are.
        present: u64,
        /// How many there must be, at least.
        needed: u64,
    },
    /// They have changed since they were written, or hold what Cairn never writes.
    #[error("the file is corrupt: {0}")]
    Corrupt(String),
}

impl From<Error> for ReadError {
    fn from(error: Error) -> Self {
        Self::Corrupt(match error {
            Error::Inconsistent { rule, index } => {
                format!("it breaks the rule that {rule}, at index {index}")
            }
            error => error.to_string(),
        })
    }
}

/// A kind of file.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// Its first bytes.
    pub magic: [u8; 8],
    /// What a message calls it.
    pub name: &'static str,
    /// The one that is written, and the newest that is read.
    pub version: u32,
}

/// Adds a value to `bytes`.
pub(crate) fn encode(value: &impl Serialize, bytes: Vec<u8>) -> Vec<u8> {
    postcard::to_extend(value, bytes).expect("writing plain data to memory cannot fail")
}

impl Format {
    /// A file that holds `value`, whose `Serialize` must not fail.
    pub fn write(&self, value: &impl Serialize) -> Vec<u8> {
        let mut bytes = encode(value, vec![0; HEADER]);
        let (header, body) = bytes.split_at_mut(HEADER);
        header[..8].copy_from_slice(&self.magic);
        header[8..12].copy_from_slice(&self.version.to_le_bytes());
        header[12..20].copy_from_slice(&(body.len() as u64).to_le_bytes());
        header[20..].copy_from_slice(&crc32fast::hash(body).to_le_bytes());
        bytes
    }

    /// The value in a file. No length that the file states is trusted with an allocation.
    pub fn read<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, ReadError> {
        let body = self.body(bytes)?;
        postcard::from_bytes(body).map_err(|error| ReadError::Corrupt(error.to_string()))
    }

    fn body<'a>(&self, bytes: &'a [u8]) -> Result<&'a [u8], ReadError> {
        let present = bytes.len() as u64;
        let truncated = |needed| ReadError::Truncated { present, needed };
        if !self.magic.iter().zip(bytes).all(|(a, b)| a == b) {
            return Err(ReadError::WrongKind(self.name));
        }
        let (header, body) = (bytes.split_at_checked(HEADER)).ok_or(truncated(HEADER as u64))?;
        let number = |bytes: &[u8]| (bytes.iter()).rfold(0, |sum, &own| sum << 8 | u64::from(own));
        let (version, newest) = (number(&header[8..12]) as u32, self.version);
        let needed = number(&header[12..20]).saturating_add(HEADER as u64);
        let corrupt = |cause: &str| Err(ReadError::Corrupt(cause.into()));
        if version > newest {
            Err(ReadError::Newer { version, newest })
        } else if version == 0 {
            corrupt("its version is 0")
        } else if present < needed {
            Err(truncated(needed))
        } else if present > needed {
            corrupt("it is longer than its header says")
        } else if u64::from(crc32fast::hash(body)) != number(&header[20..]) {
            corrupt("its checksum does not match")
        } else {
            Ok(body)
        }
    }
}
