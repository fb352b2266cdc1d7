//! Recordings as bytes. Any change to these types is a new version.

use bevy::prelude::*;
use cairn_solver::{BodyKind, Format, ReadError, SavedShapes, Shape, ShapeList};
use serde::{Deserialize, Serialize};

use super::tracks::{Look, PhysicsRecording, RecordedBody, RecordedPose};

const FORMAT: Format = Format {
    magic: *b"CAIRNREC",
    name: "Cairn recording",
    version: 1,
};

#[derive(Serialize, Deserialize)]
struct File {
    is_planar: bool,
    times: Vec<f64>,
    shapes: SavedShapes,
    bodies: Vec<SavedBody>,
}

#[derive(Serialize, Deserialize)]
struct SavedBody {
    name: String,
    kind: BodyKind,
    shape: u32,
    is_sensor: bool,
    /// A frame, a position, a rotation, and whether it is asleep.
    poses: Vec<(u32, [f64; 3], [f32; 4], bool)>,
    end: u32,
}

impl PhysicsRecording {
    /// A file, which the example `viewer` plays. Equal shapes are stored once.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut shapes = ShapeList::default();
        let bodies = self.bodies.iter().map(|body| SavedBody {
            name: body.look.name.clone(),
            kind: body.look.kind,
            shape: shapes.index_of(&body.look.shape),
            is_sensor: body.look.is_sensor,
            poses: (body.poses.iter())
                .map(|(frame, own)| {
                    (
                        *frame,
                        own.position.into(),
                        own.rotation.into(),
                        own.sleeping,
                    )
                })
                .collect(),
            end: body.end,
        });
        FORMAT.write(&File {
            is_planar: self.is_planar,
            times: self.times.clone(),
            bodies: bodies.collect(),
            shapes: shapes.finish(),
        })
    }

    /// Reads what this or an earlier release wrote with [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        let file: File = FORMAT.read(bytes)?;
        let (times, shapes) = (file.times, file.shapes.load()?);
        let is_counted = times.first().is_none_or(|&own| own == 0.0)
            && times.is_sorted()
            && times.last().is_none_or(|own| own.is_finite());
        if !is_counted {
            return Err(ReadError::Corrupt("its times are out of order".into()));
        }
        let bodies = file.bodies.into_iter().enumerate().map(|(index, body)| {
            let fault = || format!("body {index} lacks a shape, or has a pose that cannot be");
            (body.load(&shapes, times.len())).ok_or_else(|| ReadError::Corrupt(fault()))
        });
        Ok(Self {
            is_planar: file.is_planar,
            bodies: bodies.collect::<Result<_, _>>()?,
            times,
        })
    }
}

impl SavedBody {
    fn load(self, shapes: &[Shape], frames: usize) -> Option<RecordedBody> {
        let is_in_order = self.poses.is_sorted_by(|a, b| a.0 < b.0)
            && self.poses.last()?.0 < self.end
            && self.end as usize <= frames;
        let pose = |&(frame, position, rotation, sleeping): &(u32, [f64; 3], _, _)| {
            let pose = RecordedPose {
                position: position.into(),
                rotation: Quat::from_array(rotation),
                sleeping,
            };
            (pose.position.is_finite() && pose.rotation.is_normalized()).then_some((frame, pose))
        };
        is_in_order.then_some(RecordedBody {
            poses: self.poses.iter().map(pose).collect::<Option<_>>()?,
            look: Look {
                name: self.name,
                kind: self.kind,
                shape: shapes.get(self.shape as usize)?.clone(),
                is_sensor: self.is_sensor,
            },
            end: self.end,
        })
    }
}
