//! The types of component that files hold, and no others.

use std::any::{Any, TypeId};

use bevy::ecs::entity_disabling::Disabled;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::reflect::{GetTypeRegistration, TypeRegistry};

use crate::face::Face;
use crate::ragdoll::{humanoid::Bones, pose::Posed};
use crate::snapshot::kept::Kept;

/// Between a copy of one type of component and its reflection.
#[derive(Clone, Copy)]
pub(super) struct Codec {
    register: fn(&mut TypeRegistry),
    pub show: fn(&dyn Any) -> Option<&dyn PartialReflect>,
    pub make: fn(&dyn PartialReflect) -> Option<Box<dyn Kept>>,
}

#[derive(Resource)]
pub(crate) struct Codecs(HashMap<TypeId, Codec>);

impl Codecs {
    /// With those that the registry does not list.
    pub fn new<F: Face>() -> Self {
        let mut all = Self(default());
        all.add::<Transform>();
        all.add::<Disabled>();
        all.add::<F::LinearVelocity>();
        all.add::<F::AngularVelocity>();
        all.add::<Bones>();
        all.add::<Posed>();
        all
    }

    pub fn add<T: Component + Clone + GetTypeRegistration + FromReflect>(&mut self) {
        let codec = Codec {
            register: TypeRegistry::register::<T>,
            show: |value| Some(value.downcast_ref::<T>()?),
            make: |value| Some(Box::new(T::from_reflect(value)?)),
        };
        self.0.insert(TypeId::of::<T>(), codec);
    }

    pub(super) fn get(&self, kind: TypeId) -> Option<Codec> {
        self.0.get(&kind).copied()
    }

    /// Not the app's, so that what a game registers has no say in the format.
    pub(super) fn registry(&self) -> TypeRegistry {
        let mut registry = TypeRegistry::new();
        registry.register::<crate::PhysicsSettings>();
        (self.0.values()).for_each(|own| (own.register)(&mut registry));
        registry
    }
}
