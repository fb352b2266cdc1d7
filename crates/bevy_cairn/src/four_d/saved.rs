//! The forms in which scenes save 4D components. Scenes that hold them must open in every later version.

use bevy::prelude::*;
use cairn_4d::{Bivector, Part, Rotor, Shape};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::{AngularVelocity4d, Collider4d, ConstantTorque4d, CrossSection, Pose4d};

/// Saves a type as another, by two functions that may each fail with a message.
macro_rules! saved_as {
    ($type:ty, $saved:ty, $save:expr, $load:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let save: fn(&Self) -> Result<$saved, String> = $save;
                save(self)
                    .map_err(ser::Error::custom)?
                    .serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let load: fn($saved) -> Result<Self, String> = $load;
                load(<$saved>::deserialize(deserializer)?).map_err(de::Error::custom)
            }
        }
    };
}

#[derive(Serialize, Deserialize)]
struct SavedPose {
    position: [f32; 4],
    /// The rotor's left quaternion, and its right one.
    rotation: [[f32; 4]; 2],
}

#[derive(Serialize, Deserialize)]
struct SavedCollider {
    shape: SavedShape,
    mass: Option<f32>,
}

#[derive(Serialize, Deserialize)]
struct SavedSection {
    linear_rgba: [f32; 4],
    shading: f32,
    shape: Option<SavedShape>,
}

saved_as!(
    CrossSection,
    SavedSection,
    |own| Ok(SavedSection {
        linear_rgba: own.color.to_linear().to_f32_array(),
        shading: own.shading,
        shape: own.shape.as_ref().map(SavedShape::of).transpose()?,
    }),
    |saved| Ok(Self {
        color: LinearRgba::from_f32_array(saved.linear_rgba).into(),
        shading: saved.shading,
        shape: saved
            .shape
            .map(SavedShape::load)
            .transpose()
            .map_err(|cause| cause.to_string())?,
    })
);
saved_as!(
    Pose4d,
    SavedPose,
    |own| Ok(SavedPose {
        position: own.position.into(),
        rotation: [own.rotation.left, own.rotation.right].map(|half| half.to_array()),
    }),
    |SavedPose { position, rotation }| {
        let [left, right] = rotation.map(|half| Quat::from_array(half).into());
        Ok(Pose4d::new(position.into(), Rotor::new(left, right)))
    }
);
saved_as!(
    AngularVelocity4d,
    [f32; 6],
    |own| Ok(own.to_array()),
    |planes| Ok(Self(Bivector::from_array(planes)))
);
saved_as!(
    ConstantTorque4d,
    [f32; 6],
    |own| Ok(own.to_array()),
    |planes| Ok(Self(Bivector::from_array(planes)))
);
saved_as!(
    Collider4d,
    SavedCollider,
    |own| Ok(SavedCollider {
        shape: SavedShape::of(&own.shape)?,
        mass: own.mass
    }),
    |SavedCollider { shape, mass }| Ok(Self {
        shape: shape.load().map_err(|cause| cause.to_string())?,
        mass
    })
);

/// It is given the shapes that have only lengths.
macro_rules! saved_shape {
    ($($shape:ident { $($length:ident),* }),*) => {
        #[derive(Serialize, Deserialize)]
        enum SavedShape {
            Tesseract { size: [f32; 4] },
            HalfSpace { normal: [f32; 4] },
            Polytope { points: Vec<[f32; 4]> },
            Compound { parts: Vec<(SavedShape, Pose4d)> },
            $($shape { $($length: f32),* },)*
        }

        impl SavedShape {
            fn of(shape: &Shape) -> Result<Self, String> {
                Ok(match *shape {
                    Shape::Tesseract { size } => Self::Tesseract { size: size.into() },
                    Shape::HalfSpace { normal } => Self::HalfSpace { normal: normal.into() },
                    Shape::Polytope(ref own) => Self::Polytope {
                        points: own.vertices().map(Into::into).collect(),
                    },
                    Shape::Compound(ref own) => {
                        let place = |part: &Part| Pose4d::new(part.position, part.rotation);
                        let parts = own.parts().iter().map(|part| Ok((Self::of(&part.shape)?, place(part))));
                        Self::Compound { parts: parts.collect::<Result<_, String>>()? }
                    }
                    $(Shape::$shape { $($length),* } => Self::$shape { $($length),* },)*
                    _ => return Err(format!("{shape:?} cannot be saved")),
                })
            }

            fn load(self) -> Result<Shape, cairn_4d::Error> {
                Ok(match self {
                    Self::Tesseract { size } => Shape::Tesseract { size: size.into() },
                    Self::HalfSpace { normal } => Shape::HalfSpace { normal: normal.into() },
                    Self::Polytope { points } => {
                        Shape::polytope(&Vec::from_iter(points.into_iter().map(Vec4::from)))?
                    }
                    Self::Compound { parts } => {
                        let parts = parts.into_iter().map(|(shape, place)| {
                            Ok(Part::new(shape.load()?, place.position, place.rotation))
                        });
                        Shape::compound(parts.collect::<Result<Vec<_>, cairn_4d::Error>>()?)?
                    }
                    $(Self::$shape { $($length),* } => Shape::$shape { $($length),* },)*
                })
            }
        }
    };
}

saved_shape! {
    Hypersphere { radius },
    Spherinder { radius, length },
    Cubinder { radius, depth, length },
    Duocylinder { radius_xy, radius_zw },
    Duocone { radius_xy, radius_zw },
    SphereCone { radius, height },
    CylinderCone { radius, height, length },
    ConePrism { radius, height, length },
    Dicone { radius, height, length },
    Spheritorus { radius, tube },
    Torisphere { radius, tube },
    Tiger { radius_xy, radius_zw, tube },
    Ditorus { major, minor, tube }
}
