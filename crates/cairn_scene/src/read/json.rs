//! JSON values that stay slices of the file until they are asked for.
//!
//! So every error can be traced to its line, a repeated field is seen, and each number is rounded
//! once, from its digits straight to `f32`.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::text::syntax_error;
use crate::error::{Error, Segment, excerpt};
use crate::validate::within_limit;

/// Far more than any object has, so that memory stays in proportion to a valid scene.
const MAX_FIELDS: usize = 1000;

/// The text of one well-formed value.
#[derive(Clone, Copy)]
pub(super) struct Value<'a>(&'a str);

impl<'a> Value<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Error> {
        match serde_json::from_str::<&RawValue>(text) {
            Ok(raw) => Ok(Self(raw.get())),
            Err(error) => Err(syntax_error(text, &error)),
        }
    }

    pub fn is_null(self) -> bool {
        self.0 == "null"
    }

    pub fn boolean(self) -> Result<bool, Error> {
        self.0.parse().map_err(|_| self.is_not("true or false"))
    }

    pub fn number(self) -> Result<f32, Error> {
        match self.0.parse::<f32>() {
            Ok(number) if number.is_finite() => Ok(number),
            Ok(_) => Err(self.is_not("within ±3.4e38, the range of a 32-bit float")),
            Err(_) => Err(self.is_not("a number")),
        }
    }

    /// Takes `120.0` and `1.2e2` too, which some programs write for 120.
    pub fn whole_number(self) -> Result<u32, Error> {
        match self.0.parse::<f64>() {
            Ok(number) if f64::from(number as u32) == number => Ok(number as u32),
            _ => Err(self.is_not(&format!("a whole number from 0 to {}", u32::MAX))),
        }
    }

    fn string(self) -> Result<Cow<'a, str>, Error> {
        let borrowed = serde_json::from_str(self.0).map(Cow::Borrowed);
        let unescaped = borrowed.or_else(|_| serde_json::from_str(self.0).map(Cow::Owned));
        unescaped.map_err(|_| self.is_not("a name in quotes"))
    }

    /// The one of `options` that this string names.
    pub fn choice<T>(
        self,
        options: &[T],
        name_of: impl Fn(&T) -> &'static str,
    ) -> Result<&T, Error> {
        let name = self.string()?;
        let chosen = options.iter().find(|option| name_of(option) == name);
        chosen.ok_or_else(|| {
            let names: Vec<_> = options.iter().map(name_of).collect();
            let (shown, fix) = (excerpt(&name), suggestion(&name, &names));
            Error::new(format!("`{shown}` is not known; {fix}"))
        })
    }

    pub fn list<T>(
        self,
        most: usize,
        read: impl Fn(Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let (items, length) = self.items(most).ok_or_else(|| self.is_not("a list"))?;
        within_limit(length, most)?;
        let read_item = |(index, item)| read(item).map_err(|error| error.in_index(index));
        items.into_iter().enumerate().map(read_item).collect()
    }

    pub fn array<T: Copy + Default, const N: usize>(
        self,
        read: impl Fn(Self) -> Result<T, Error>,
    ) -> Result<[T; N], Error> {
        let not_a_list = || self.is_not(&format!("a list of {N} numbers"));
        let (items, length) = self.items(N).ok_or_else(not_a_list)?;
        if length != N {
            let message = format!("must have {N} numbers, but has {length}");
            return Err(Error::new(message));
        }
        let mut array = [T::default(); N];
        for (index, item) in items.into_iter().enumerate() {
            array[index] = read(item).map_err(|error| error.in_index(index))?;
        }
        Ok(array)
    }

    pub fn object(self) -> Result<Object<'a>, Error> {
        let entries = self.parser().deserialize_map(Entries);
        let (entries, length) = entries.map_err(|_| self.is_not("an object in { }"))?;
        within_limit(length, MAX_FIELDS)?;
        let field = |(key, value): (Self, Self)| {
            let name = key.string()?;
            Ok(Field { name, key, value })
        };
        let fields = entries.into_iter().map(field).collect::<Result<_, _>>()?;
        Ok(Object { fields })
    }

    /// The text at the end of `path`, or as far along it as the file goes.
    /// A field is found at its name, and a repeated one at its last.
    pub fn find(self, path: &[Segment]) -> &'a str {
        let (mut found, mut value) = (self, self);
        for segment in path {
            let inner = match segment {
                Segment::Field(name) => value.object().ok().and_then(|object| {
                    let field = object.get(name)?;
                    Some((field.key, field.value))
                }),
                Segment::Index(index) => value.items(index + 1).and_then(|(items, _)| {
                    let item = *items.get(*index)?;
                    Some((item, item))
                }),
            };
            let Some(inner) = inner else { break };
            (found, value) = inner;
        }
        found.0
    }

    /// The first `keep` items of a list, and its whole length.
    fn items(self, keep: usize) -> Option<(Vec<Self>, usize)> {
        self.parser().deserialize_seq(Items { keep }).ok()
    }

    fn parser(self) -> serde_json::Deserializer<serde_json::de::StrRead<'a>> {
        serde_json::Deserializer::from_str(self.0)
    }

    fn is_not(self, expected: &str) -> Error {
        let found = match self.0.as_bytes().first() {
            Some(b'[') => "a list".to_owned(),
            Some(b'{') => "an object".to_owned(),
            Some(b'"') => format!("the text {}", excerpt(self.0)),
            _ => excerpt(self.0),
        };
        Error::new(format!("must be {expected}, but is {found}"))
    }
}

/// An object's fields, in the file's order.
pub(super) struct Object<'a> {
    fields: Vec<Field<'a>>,
}

struct Field<'a> {
    name: Cow<'a, str>,
    key: Value<'a>,
    value: Value<'a>,
}

impl<'a> Object<'a> {
    /// Refuses a field that is repeated or is not `known`. `owner` is such as "a body".
    pub fn allow_only(&self, owner: impl fmt::Display, known: &[&str]) -> Result<(), Error> {
        for (index, Field { name, .. }) in self.fields.iter().enumerate() {
            let problem = if !known.contains(&name.as_ref()) {
                format!("{owner} has no such field; {}", suggestion(name, known))
            } else if self.fields[..index].iter().any(|other| other.name == *name) {
                "is given twice; keep one".to_owned()
            } else {
                continue;
            };
            return Err(Error::new(problem).in_field(name));
        }
        Ok(())
    }

    pub fn optional<T>(
        &self,
        name: &str,
        read: impl FnOnce(Value<'a>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let value = self.get(name).map(|field| read(field.value));
        value.transpose().map_err(|error| error.in_field(name))
    }

    pub fn required<T>(
        &self,
        name: &str,
        read: impl FnOnce(Value<'a>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let missing = || Error::new("is missing, and has no default").in_field(name);
        self.optional(name, read)?.ok_or_else(missing)
    }

    /// Overwrites a default if the field is there.
    pub fn update<T>(
        &self,
        name: &str,
        target: &mut T,
        read: impl FnOnce(Value<'a>) -> Result<T, Error>,
    ) -> Result<(), Error> {
        if let Some(value) = self.optional(name, read)? {
            *target = value;
        }
        Ok(())
    }

    fn get(&self, name: &str) -> Option<&Field<'a>> {
        self.fields.iter().rfind(|field| field.name == name)
    }
}

/// Offers the known name that `name` misspells, or else all of them.
fn suggestion(name: &str, known: &[&str]) -> String {
    let name = excerpt(name.trim()).to_lowercase();
    let edits = |option: &&str| strsim::osa_distance(&name, option);
    match known.iter().copied().min_by_key(edits) {
        Some(nearest) if edits(&nearest) <= nearest.len().div_ceil(4) => {
            format!("did you mean `{nearest}`?")
        }
        _ => format!("choose from {}", known.join(", ")),
    }
}

/// Keeps the first items that `next` yields, and counts them all.
fn keep_first<T, E>(
    keep: usize,
    mut next: impl FnMut() -> Result<Option<T>, E>,
) -> Result<(Vec<T>, usize), E> {
    let (mut kept, mut length) = (Vec::new(), 0);
    while let Some(item) = next()? {
        if length < keep {
            kept.push(item);
        }
        length += 1;
    }
    Ok((kept, length))
}

struct Items {
    keep: usize,
}

impl<'a> Visitor<'a> for Items {
    type Value = (Vec<Value<'a>>, usize);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        keep_first(self.keep, || {
            let item = list.next_element::<&RawValue>()?;
            Ok(item.map(|item| Value(item.get())))
        })
    }
}

struct Entries;

impl<'a> Visitor<'a> for Entries {
    type Value = (Vec<(Value<'a>, Value<'a>)>, usize);

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        keep_first(MAX_FIELDS, || {
            let entry = object.next_entry::<&RawValue, &RawValue>()?;
            Ok(entry.map(|(key, value)| (Value(key.get()), Value(value.get()))))
        })
    }
}
