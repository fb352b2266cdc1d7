//! Reflected values in a file. Each is MessagePack that names its fields and variants, so that it
//! still loads when its type has gained more of them.

use std::any::TypeId;
use std::cell::RefCell;
use std::sync::Arc;

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::reflect::serde::{
    ReflectDeserializerProcessor, ReflectSerializerProcessor, TypedReflectDeserializer,
    TypedReflectSerializer,
};
use bevy::reflect::{TypeRegistration, TypeRegistry};
use cairn_solver::{SavedShapes, Shape, ShapeList};
use serde::de::{DeserializeSeed, Error, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::codecs::Codecs;
use super::error::{LoadError, corrupt, ensure};
use crate::components::collider::cooked::Cooked;
use crate::snapshot::kept::Kept;

/// Equal values of up to so many bytes are stored once. Each use is a copy in the app, so a small
/// file could otherwise ask for any amount of memory.
const LARGEST_SHARED: usize = 1024;

/// No component's fields are nested as deeply as this.
const DEEPEST: usize = 32;

/// An entity of the app that wrote the file. Bevy's own serde is behind a feature.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Id(pub Entity);

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.to_bits().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let entity = Entity::try_from_bits(u64::deserialize(deserializer)?);
        (entity.map(Self)).ok_or_else(|| Error::custom("an entity's id is invalid"))
    }
}

/// The rest of the file names a value by its place here.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Values {
    type_paths: Vec<String>,
    /// Each with the place of its type's path.
    list: Vec<(u32, Vec<u8>)>,
}

pub(super) struct Writer {
    registry: TypeRegistry,
    pub shapes: RefCell<ShapeList>,
    values: Values,
    shared: HashMap<(u32, Vec<u8>), u32>,
}

impl Writer {
    pub fn new(codecs: &Codecs) -> Self {
        Self {
            registry: codecs.registry(),
            shapes: default(),
            values: default(),
            shared: default(),
        }
    }

    pub fn add(&mut self, value: &dyn PartialReflect) -> u32 {
        let reflected = TypedReflectSerializer::with_processor(value, &self.registry, &*self);
        let bytes = rmp_serde::to_vec_named(&reflected).expect("the components are plain data");
        let (Values { type_paths, list }, path) = (&mut self.values, value.reflect_type_path());
        let kind = type_paths.iter().position(|own| own == path);
        let kind = kind.unwrap_or_else(|| {
            type_paths.push(path.into());
            type_paths.len() - 1
        });
        let (value, next) = ((kind as u32, bytes), list.len() as u32);
        let index = match value.1.len() <= LARGEST_SHARED {
            true => *self.shared.entry(value.clone()).or_insert(next),
            false => next,
        };
        list.extend((index == next).then_some(value));
        index
    }

    pub fn finish(self) -> (SavedShapes, Values) {
        (self.shapes.into_inner().finish(), self.values)
    }
}

impl ReflectSerializerProcessor for Writer {
    fn try_serialize<S: Serializer>(
        &self,
        value: &dyn PartialReflect,
        _: &TypeRegistry,
        serializer: S,
    ) -> Result<Result<S::Ok, S>, S::Error> {
        if let Some(&entity) = value.try_downcast_ref() {
            Id(entity).serialize(serializer).map(Ok)
        } else if let Some(cooked) = value.try_downcast_ref::<Cooked>() {
            let index = self.shapes.borrow_mut().index_of(cooked.shape());
            index.serialize(serializer).map(Ok)
        } else {
            Ok(Err(serializer))
        }
    }
}

/// Reads the fields that reflection cannot, or would not check.
struct Fields(Vec<Cooked>);

impl ReflectDeserializerProcessor for Fields {
    fn try_deserialize<'de, D: Deserializer<'de>>(
        &mut self,
        registration: &TypeRegistration,
        _: &TypeRegistry,
        deserializer: D,
    ) -> Result<Result<Box<dyn PartialReflect>, D>, D::Error> {
        let unit = |squared: f32| match (squared - 1.0).abs() < 0.01 {
            true => Ok(()),
            false => Err(D::Error::custom("a direction's length is not 1")),
        };
        let kind = registration.type_id();
        Ok(Ok(if kind == TypeId::of::<Entity>() {
            Box::new(Id::deserialize(deserializer)?.0)
        } else if kind == TypeId::of::<Cooked>() {
            let cooked = self.0.get(u32::deserialize(deserializer)? as usize);
            Box::new((cooked.cloned()).ok_or_else(|| Error::custom("a shape is missing"))?)
        } else if kind == TypeId::of::<Dir3>() {
            let vector = Vec3::from_array(Deserialize::deserialize(deserializer)?);
            unit(vector.length_squared())?;
            Box::new(Dir3::new_unchecked(vector))
        } else if kind == TypeId::of::<Dir2>() {
            let vector = Vec2::from_array(Deserialize::deserialize(deserializer)?);
            unit(vector.length_squared())?;
            Box::new(Dir2::new_unchecked(vector))
        } else {
            return Ok(Err(deserializer));
        }))
    }
}

pub(super) struct Reader<'a> {
    codecs: &'a Codecs,
    registry: TypeRegistry,
    fields: Fields,
    values: Values,
    /// The values that have been read.
    known: HashMap<u32, Arc<dyn PartialReflect>>,
}

impl<'a> Reader<'a> {
    pub fn new(codecs: &'a Codecs, shapes: &[Shape], values: Values) -> Self {
        Self {
            codecs,
            registry: codecs.registry(),
            fields: Fields(shapes.iter().cloned().map(Cooked::new).collect()),
            values,
            known: default(),
        }
    }

    pub fn shape(&self, index: u32) -> Result<Shape, LoadError> {
        let cooked = self.fields.0.get(index as usize);
        (cooked.map(|own| own.shape().clone())).ok_or_else(|| corrupt("a shape is missing"))
    }

    pub fn get<T: FromReflect>(&mut self, index: u32) -> Result<T, LoadError> {
        let (kind, value) = self.read(index)?;
        (T::from_reflect(&*value).filter(|_| kind == TypeId::of::<T>()))
            .ok_or_else(|| misplaced(&*value))
    }

    pub fn component(&mut self, index: u32) -> Result<Box<dyn Kept>, LoadError> {
        let (kind, value) = self.read(index)?;
        (self.codecs.get(kind).and_then(|own| (own.make)(&*value)))
            .ok_or_else(|| misplaced(&*value))
    }

    fn read(&mut self, index: u32) -> Result<(TypeId, Arc<dyn PartialReflect>), LoadError> {
        let Values { type_paths, list } = &self.values;
        let (path, bytes) = (list.get(index as usize))
            .and_then(|(kind, bytes)| Some((type_paths.get(*kind as usize)?, bytes)))
            .ok_or_else(|| corrupt("a component is missing"))?;
        let registration = (self.registry.get_with_type_path(path))
            .ok_or_else(|| LoadError::UnknownComponent(path.clone()))?;
        if let Some(known) = self.known.get(&index) {
            ensure(bytes.len() <= LARGEST_SHARED, "a large value is used once")?;
            return Ok((registration.type_id(), known.clone()));
        }
        let source = || {
            let mut source = rmp_serde::Deserializer::from_read_ref(bytes);
            source.set_max_depth(DEEPEST);
            source
        };
        let reflected = TypedReflectDeserializer::with_processor(
            registration,
            &self.registry,
            &mut self.fields,
        );
        // Reflection reserves room for as many items as an array claims, so they are counted first.
        let value: Arc<dyn PartialReflect> = IgnoredAny::deserialize(&mut source())
            .and_then(|_| reflected.deserialize(&mut source()))
            .map_err(|cause| corrupt(format!("in a `{path}`: {cause}")))?
            .into();
        self.known.insert(index, value.clone());
        Ok((registration.type_id(), value))
    }
}

fn misplaced(value: &dyn PartialReflect) -> LoadError {
    let info = value.get_represented_type_info();
    let path = info.map_or("value", |info| info.type_path());
    corrupt(format!("a `{path}` is incomplete or out of place"))
}
